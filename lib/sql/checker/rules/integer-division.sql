-- error postgres: rounded afterwards
SELECT round(100 * count(shipped_on) / count(*), 2) FROM orders
-- error postgres: a sum of CASE
SELECT sum(CASE WHEN status = 'paid' THEN 1 ELSE 0 END) / count(*) * 100 FROM orders
-- error postgres: ceil of a quotient
SELECT ceil(quantity / 2) FROM order_items
-- warning postgres: through a CTE
WITH n AS (SELECT count(shipped_on) AS sent, count(*) AS placed FROM orders) SELECT sent / placed FROM n
-- warning postgres: scalar subqueries
SELECT (SELECT count(*) FROM orders) / (SELECT count(*) FROM customers)
-- warning postgres: a window
SELECT status, 100 * count(*) / count(*) OVER () FROM orders GROUP BY status
-- warning postgres: days between dates
SELECT (shipped_on - ordered_at::date) / 7 FROM orders
-- warning postgres: a literal divisor
SELECT name, coalesce(stock, 0) / 2 FROM products
-- warning postgres: literals
SELECT price * (15 / 100) FROM products
-- warning postgres: a sum of casts
SELECT sum((status = 'paid')::int) / count(*) FROM orders
-- clean postgres: a sum of bigint is numeric
SELECT status, count(*) / sum(count(*)) OVER () FROM orders GROUP BY status
-- clean postgres: likewise through a subquery
SELECT sum(n) / count(*) FROM (SELECT count(*) AS n FROM orders GROUP BY status) t
-- clean postgres: buckets
SELECT id / 50 * 50, count(*) FROM page_views GROUP BY 1
-- clean postgres: a group's key
SELECT id / 50, count(*) FROM page_views GROUP BY id / 50
-- clean postgres: quotient and remainder
SELECT stock / 5, stock % 5 FROM products
-- clean postgres: floor
SELECT floor(stock / 5) FROM products
-- clean: numeric on one side
SELECT sum(total) / count(*), avg(id) / 2, count(*) / 2.0 FROM orders
-- clean mysql: the slash keeps the fraction
SELECT count(shipped_on) / count(*) FROM orders
-- clean postgres: named as a bucket
SELECT stock / 10 AS bucket FROM products
