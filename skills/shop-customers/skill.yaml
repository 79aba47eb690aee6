version: 1.0.0
type: data-analysis
tags: [demo, customers]
source: shop
tables:
  shop.customers:
    columns:
      signup_date: { synonyms: [joined, registered, 注册日期] }
      segment: { synonyms: [customer type, 客户类型] }
  shop.orders:
    columns:
      total: { unit: USD, synonyms: [spending, 消费金额] }
queries:
  - questions: ["How many customers signed up in each of the last twelve months?", "最近十二个月每月新增多少客户？"]
    sql: |
      SELECT to_char(signup_date, 'YYYY-MM') AS month, count(*) AS new_customers
      FROM customers
      WHERE signup_date >= date_trunc('month', current_date) - interval '12 months'
        AND signup_date < date_trunc('month', current_date)
      GROUP BY 1 ORDER BY 1
  - questions: ["Which ten customers have spent the most?", "消费金额最高的十位客户是谁？"]
    sql: |
      SELECT c.name AS customer, sum(o.total) AS spent
      FROM customers c JOIN orders o ON o.customer_id = c.id
      WHERE o.status NOT IN ('cancelled', 'returned')
      GROUP BY c.id, c.name ORDER BY spent DESC LIMIT 10
  - questions: ["How many customers live in {city}?", "{city}有多少客户？"]
    parameters:
      city: { valuesOf: shop.customers.city }
    sql: SELECT count(*) AS customers FROM customers WHERE city = :city
tests:
  - question: How many business customers are there?
    sql: SELECT count(*) FROM customers WHERE segment = 'business'
  - question: 有多少复购客户？
    sql: |
      SELECT count(*) FROM (
        SELECT customer_id FROM orders WHERE status NOT IN ('cancelled', 'returned')
        GROUP BY customer_id HAVING count(*) >= 2
      ) AS repeat_buyers
