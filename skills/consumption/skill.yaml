version: 1.0.0
type: data-analysis
tags: [demo, market share]
source: starter
tables:
  starter.consumption:
    columns:
      amount: { unit: CNY, synonyms: [sales value, 销售额, 金额] }
      volume: { unit: litres, synonyms: [销量] }
      manufacturer: { synonyms: [maker, 厂商, 制造商] }
      market: { synonyms: [city, 市场, 城市] }
# A verified share names its measure, denominator and period in its column, so each language has a query of its own.
queries:
  - questions: ["What is each brand's market share?"]
    sql: |
      SELECT brand, round(100 * sum(amount) / sum(sum(amount)) OVER (), 2) AS percent_of_all_brands_amount_in_all_years
      FROM consumption
      GROUP BY brand ORDER BY sum(amount) DESC
  - questions: ["各品牌的市场份额是多少？"]
    sql: |
      SELECT brand, round(100 * sum(amount) / sum(sum(amount)) OVER (), 2) AS "占所有品牌历年销售额的百分比"
      FROM consumption
      GROUP BY brand ORDER BY sum(amount) DESC
  - questions: ["What are the top {count} brands?", "销售额前{count}名的品牌是哪些？"]
    parameters:
      count: { type: integer }
    sql: SELECT brand, sum(amount) AS amount FROM consumption GROUP BY brand ORDER BY sum(amount) DESC LIMIT :count
  - questions: ["What is the market share of {brand}?"]
    parameters:
      brand: { valuesOf: starter.consumption.brand }
    sql: |
      SELECT round(100 * sum(amount) FILTER (WHERE brand = :brand) / sum(amount), 2) AS percent_of_all_brands_amount_in_all_years
      FROM consumption
  - questions: ["{brand}的市场份额是多少？"]
    parameters:
      brand: { valuesOf: starter.consumption.brand }
    sql: |
      SELECT round(100 * sum(amount) FILTER (WHERE brand = :brand) / sum(amount), 2) AS "占所有品牌历年销售额的百分比"
      FROM consumption
  - questions: ["What has each brand sold in this calendar year to date?", "各品牌今年年初至今的销售额是多少？"]
    sql: |
      SELECT brand, sum(amount) AS amount
      FROM consumption
      WHERE month >= date_trunc('year', current_date)
      GROUP BY brand ORDER BY sum(amount) DESC
tests:
  - question: Our top two brands by share?
    sql: |
      SELECT brand, round(100 * sum(amount) / sum(sum(amount)) OVER (), 2)
      FROM consumption GROUP BY brand ORDER BY sum(amount) DESC LIMIT 2
  - question: 上海市场销量最高的品牌是哪个？
    sql: SELECT brand FROM consumption WHERE market = 'Shanghai' GROUP BY brand ORDER BY sum(volume) DESC LIMIT 1
  - question: What is Mistgarden's share of tea by volume?
    sql: |
      SELECT round(100.0 * sum(volume) FILTER (WHERE brand = 'Mistgarden') / sum(volume), 2)
      FROM consumption WHERE category = 'Tea'
