-- warning: reversed, through a CTE
WITH o AS (SELECT status AS state FROM orders) SELECT count(*) FROM o WHERE 'payed' = state
-- warning: nothing like it
SELECT count(*) FROM orders WHERE status = 'completed'
-- warning: a misspelt exclusion
SELECT count(*) FROM orders WHERE status NOT IN ('refund', 'pending')
-- warning: an exclusion that excludes nothing
SELECT count(*) FROM orders WHERE status <> 'cancelled'
-- warning: in CASE
SELECT sum(CASE status WHEN 'payed' THEN total END) FROM orders
-- warning: in ON
SELECT c.name FROM customers c JOIN orders o ON o.customer_id = c.id AND o.region = 'Nord'
-- warning: the word NULL
SELECT id FROM customers WHERE region = 'NULL'
-- warning: Chinese
SELECT id FROM 门店 WHERE 城市 = '北京市'
-- warning: a pattern
SELECT id FROM products WHERE name LIKE 'Anvel%'
-- warning postgres: lower case against capitals
SELECT id FROM customers WHERE lower(region) = 'North'
-- warning postgres: a pattern's case
SELECT id FROM products WHERE name LIKE '%anvil%'
-- warning postgres: an array
SELECT id FROM products WHERE category = ANY (ARRAY['tool', 'home'])
-- warning: through coalesce
SELECT id FROM products WHERE coalesce(category, 'none') = 'tool'
-- warning postgres: inside JSON
SELECT id FROM products WHERE attrs ->> 'color' = 'gray'
-- warning postgres: an array's element
SELECT id FROM products WHERE 'Steel' = ANY (tags)
-- warning postgres: an array as a text
SELECT id FROM products WHERE tags @> '{steel,Heavy}'
-- clean mysql: the collation ignores case
SELECT id FROM orders WHERE status = 'Paid' AND region LIKE 'north%'
-- clean postgres: ILIKE
SELECT id FROM products WHERE name ILIKE '%anvil%' OR name ILIKE '%zzz%'
-- clean: an exclusion just in case
SELECT count(*) FROM orders WHERE status NOT IN ('refunded', 'cancelled')
-- clean: NULL or empty
SELECT id FROM orders WHERE note IS NULL OR note = ''
-- clean: quotes and wildcards
SELECT id FROM customers WHERE name = 'Bo O''Brien' OR name LIKE 'A_a %'
-- clean: a computed label
SELECT * FROM (SELECT CASE WHEN total > 100 THEN 'large' ELSE 'small' END AS size FROM orders) t WHERE size = 'large'
-- clean: a part of the text
SELECT id FROM orders WHERE substr(status, 1, 1) = 'p'
-- clean: the fallback of coalesce
SELECT id FROM products WHERE coalesce(category, 'none') = 'none'
-- clean postgres: JSON and arrays
SELECT id FROM products WHERE 'steel' = ANY (tags) AND attrs ->> 'color' = 'black'
