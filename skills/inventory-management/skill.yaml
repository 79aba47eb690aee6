version: 1.0.0
type: data-analysis
tags: [demo, inventory]
source: starter
tables:
  starter.inventory_items:
    columns:
      stock_count: { synonyms: [stock, inventory, 库存] }
      warehouse_location: { synonyms: [stored, kept, 仓库] }
queries:
  - questions: ["Where is the {product} stored?", "{product}存放在哪个仓库？"]
    parameters:
      product: { valuesOf: starter.inventory_items.product_name }
    sql: SELECT warehouse_location FROM inventory_items WHERE product_name = :product
  - questions: ["How many units of each item are in the inventory?", "每种物品的库存数量是多少？"]
    sql: SELECT product_name, stock_count FROM inventory_items ORDER BY stock_count DESC
tests:
  - question: How many units does Warehouse A hold?
    sql: SELECT sum(stock_count) FROM inventory_items WHERE warehouse_location = 'Warehouse A'
  - question: Which item has the least stock?
    sql: SELECT product_name FROM inventory_items ORDER BY stock_count LIMIT 1
