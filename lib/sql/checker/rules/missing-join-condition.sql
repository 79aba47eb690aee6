-- warning: the third table is left out
SELECT o.id, p.name FROM orders o, order_items i, products p WHERE i.order_id = o.id
-- warning: ON repeats the earlier condition
SELECT o.id, p.name FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON i.order_id = o.id
-- warning: ON only filters
SELECT c.name, o.id FROM customers c JOIN orders o ON o.status = 'paid'
-- warning: ON is always true between related tables
SELECT c.name, o.id FROM customers c JOIN orders o ON 1 = 1
-- warning: CROSS JOIN between related tables
SELECT c.name, o.id FROM customers c CROSS JOIN orders o
-- warning: a CTE of several rows
WITH r AS (SELECT region, sum(total) AS s FROM orders GROUP BY region) SELECT c.name, r.s FROM customers c, r
-- warning: no declared keys
SELECT a.name, b.title FROM authors a, books b
-- warning: EXISTS is not tied to the outer row
SELECT name FROM customers WHERE EXISTS (SELECT 1 FROM orders WHERE status = 'paid')
-- warning: the subquery selects the outer column
SELECT id FROM orders WHERE customer_id IN (SELECT customer_id FROM customers WHERE region = 'North')
-- warning: a column against itself in a subquery
SELECT c.name, (SELECT count(*) FROM orders WHERE region = region) FROM customers c
-- error: a column against itself in ON
SELECT c.name FROM customers c JOIN orders o ON c.id = c.id
-- warning: an alternative does without the join
SELECT c.name, o.id FROM customers c, orders o WHERE o.customer_id = c.id OR o.status = 'paid'
-- warning: one row is picked out, and narrows nothing
SELECT sum(o.total) FROM orders o, products p WHERE p.name = 'Anvil'
-- clean: a grid on purpose
SELECT c.name, p.name FROM customers c CROSS JOIN products p
-- clean: a grid to fill
SELECT t.`Region`, s.status, count(o.id) FROM `SalesTargets` t CROSS JOIN (SELECT DISTINCT status FROM orders) s LEFT JOIN orders o ON o.region = t.`Region` AND o.status = s.status GROUP BY t.`Region`, s.status
-- clean: distinct counts do not mind
SELECT count(DISTINCT a.id), count(DISTINCT b.id) FROM authors a, books b
-- clean: one row by key
SELECT o.id, t.`Target` FROM orders o, `SalesTargets` t WHERE t.`Region` = 'North'
-- clean: one row by name
SELECT o.total - p.price FROM orders o, products p WHERE p.name = 'Anvil'
-- clean: one row by LIMIT
SELECT c.name, o.total FROM customers c, (SELECT total FROM orders ORDER BY total DESC LIMIT 1) o
-- clean: an inequality ties them
SELECT a.name, b.name FROM products a, products b WHERE a.price < b.price
-- clean: tied through a subquery
SELECT o.id, p.name FROM orders o, products p WHERE EXISTS (SELECT 1 FROM order_items i WHERE i.order_id = o.id AND i.product_id = p.id)
-- clean postgres: LATERAL
SELECT c.name, o.total FROM customers c, LATERAL (SELECT total FROM orders WHERE customer_id = c.id ORDER BY total DESC LIMIT 2) o
-- clean postgres: a series
SELECT p.name, n FROM products p, generate_series(1, 3) AS n
-- clean: NULL stands for any region
SELECT t.`Target`, o.id FROM `SalesTargets` t JOIN orders o ON o.region = t.`Region` OR o.region IS NULL
