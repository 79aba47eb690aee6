version: 1.0.0
type: data-analysis
tags: [demo, inventory]
source: shop
tables:
  shop.stock:
    columns:
      on_hand: { synonyms: [in stock, inventory, 库存] }
      warehouse: { synonyms: [仓库] }
  shop.products:
    columns:
      price: { unit: USD }
queries:
  - questions: ["What is the stock in each warehouse worth?", "各仓库的库存价值是多少？"]
    sql: |
      SELECT s.warehouse, sum(s.on_hand * p.price) AS value_at_list_price
      FROM stock s JOIN products p ON p.id = s.product_id
      GROUP BY s.warehouse ORDER BY value_at_list_price DESC
  - questions: ["Which products need reordering?", "哪些商品需要补货？"]
    sql: |
      SELECT p.name AS product, s.warehouse, s.on_hand, s.reorder_level
      FROM stock s JOIN products p ON p.id = s.product_id
      WHERE s.on_hand < s.reorder_level
      ORDER BY s.on_hand, p.name, s.warehouse
  - questions: ["What is sold out in {warehouse}?", "{warehouse}仓库哪些商品缺货？"]
    parameters:
      warehouse: { valuesOf: shop.stock.warehouse }
    sql: |
      SELECT p.name AS product
      FROM stock s JOIN products p ON p.id = s.product_id
      WHERE s.warehouse = :warehouse AND s.on_hand = 0
      ORDER BY p.name
actions:
  - { label: Reorder list, ask: "Which products need reordering?" }
tests:
  - question: How many units of the Classic Tent are in stock?
    sql: SELECT sum(s.on_hand) FROM stock s JOIN products p ON p.id = s.product_id WHERE p.name = 'Classic Tent'
  - question: 哪个仓库的库存最多？
    sql: SELECT warehouse FROM stock GROUP BY warehouse ORDER BY sum(on_hand) DESC LIMIT 1
