version: 1.0.0
type: data-analysis
tags: [demo, sales]
source: starter
tables:
  starter.sales_data:
    columns:
      amount: { unit: USD, synonyms: [revenue, sales, 收入] }
      region: { synonyms: [地区] }
  starter.inventory_items: {}
queries:
  - questions: ["What is the total revenue?", "总收入是多少？"]
    sql: SELECT sum(amount) AS total_revenue FROM sales_data
  - questions: ["What is the revenue by region?", "各地区的收入是多少？"]
    sql: SELECT region, sum(amount) AS revenue FROM sales_data GROUP BY region ORDER BY revenue DESC
  - questions: ["What is the total revenue in {region}?", "{region}的总收入是多少？"]
    parameters:
      region: { valuesOf: starter.sales_data.region }
    sql: SELECT sum(amount) AS revenue FROM sales_data WHERE region = :region
tests:
  - question: Which product earned the most?
    sql: |
      SELECT i.product_name
      FROM sales_data s JOIN inventory_items i ON i.product_id = s.product_id
      GROUP BY i.product_name ORDER BY sum(s.amount) DESC LIMIT 1
  - question: How many sales were above 150 dollars?
    sql: SELECT count(*) FROM sales_data WHERE amount > 150
