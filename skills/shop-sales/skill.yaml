version: 1.0.0
type: data-analysis
tags: [demo, sales]
source: shop
tables:
  shop.orders:
    columns:
      total: { unit: USD, synonyms: [revenue, sales, 销售额] }
      status: { synonyms: [returns, 状态, 退货] }
      channel: { synonyms: [渠道] }
      region: { synonyms: [地区] }
  shop.order_lines:
    columns:
      quantity: { synonyms: [units sold, 销量] }
      unit_price: { unit: USD }
  shop.products:
    columns:
      category: { synonyms: [品类] }
      price: { unit: USD }
rules:
  - { table: shop.orders, mustFilterOn: status, because: Cancelled and returned orders are not revenue }
queries:
  - questions: ["How has monthly revenue changed over the last two years?", "最近两年每月的销售额有何变化？"]
    sql: |
      SELECT to_char(ordered_at, 'YYYY-MM') AS month, sum(total) AS revenue
      FROM orders
      WHERE status NOT IN ('cancelled', 'returned')
        AND ordered_at >= date_trunc('month', current_date) - interval '24 months'
        AND ordered_at < date_trunc('month', current_date)
      GROUP BY 1 ORDER BY 1
  - questions: ["Which ten products earned the most in the last 90 days?", "最近90天销售额最高的十种商品是哪些？"]
    sql: |
      SELECT p.name AS product, sum(l.quantity * l.unit_price) AS revenue
      FROM order_lines l
      JOIN orders o ON o.id = l.order_id
      JOIN products p ON p.id = l.product_id
      WHERE o.status NOT IN ('cancelled', 'returned') AND o.ordered_at >= current_date - 89
      GROUP BY p.name ORDER BY revenue DESC LIMIT 10
  - questions: ["What did each product category earn last year?", "去年各品类的销售额是多少？"]
    sql: |
      SELECT p.category, sum(l.quantity * l.unit_price) AS revenue
      FROM order_lines l
      JOIN orders o ON o.id = l.order_id
      JOIN products p ON p.id = l.product_id
      WHERE o.status NOT IN ('cancelled', 'returned')
        AND o.ordered_at >= date_trunc('year', current_date) - interval '1 year'
        AND o.ordered_at < date_trunc('year', current_date)
      GROUP BY p.category ORDER BY revenue DESC
  - questions: ["What is the return rate of each sales channel?", "各销售渠道的退货率是多少？"]
    sql: |
      SELECT channel, round(100.0 * count(*) FILTER (WHERE status = 'returned') / count(*), 2) AS return_rate_percent
      FROM orders
      WHERE status IN ('delivered', 'returned')
      GROUP BY channel ORDER BY return_rate_percent DESC
  - questions: ["What did the shop earn in each region in {year}?", "{year}年商店各地区的销售额是多少？"]
    parameters:
      year: { type: integer }
    sql: |
      SELECT region, sum(total) AS revenue
      FROM orders
      WHERE status NOT IN ('cancelled', 'returned') AND extract(year FROM ordered_at) = :year
      GROUP BY region ORDER BY revenue DESC
  - questions: ["How many orders are {status}?", "状态为{status}的订单有多少？"]
    parameters:
      status: { valuesOf: shop.orders.status }
    sql: SELECT count(*) AS orders FROM orders WHERE status = :status
tests:
  - question: What is the shop's all-time revenue from the app?
    sql: SELECT sum(total) FROM orders WHERE status NOT IN ('cancelled', 'returned') AND channel = 'app'
  - question: 哪个品类的销量最高？
    sql: |
      SELECT p.category
      FROM order_lines l
      JOIN orders o ON o.id = l.order_id
      JOIN products p ON p.id = l.product_id
      WHERE o.status NOT IN ('cancelled', 'returned')
      GROUP BY p.category ORDER BY sum(l.quantity) DESC LIMIT 1
  - question: How many orders were returned in the West?
    sql: SELECT count(*) FROM orders WHERE status = 'returned' AND region = 'West'
