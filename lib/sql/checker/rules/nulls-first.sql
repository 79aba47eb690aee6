-- warning postgres: by position, with FETCH
SELECT id, shipped_on FROM orders ORDER BY 2 DESC FETCH FIRST 3 ROWS ONLY
-- warning postgres: an expression, through a CTE
WITH v AS (SELECT name, stock * price AS worth FROM products) SELECT name FROM v ORDER BY worth DESC LIMIT 2
-- warning postgres: a group of NULLs only
SELECT status, max(shipped_on) FROM orders GROUP BY status ORDER BY max(shipped_on) DESC LIMIT 1
-- warning postgres: a scalar subquery
SELECT name FROM customers c ORDER BY (SELECT sum(total) FROM orders o WHERE o.customer_id = c.id) DESC LIMIT 1
-- warning postgres: a rank
SELECT name FROM (SELECT name, rank() OVER (ORDER BY stock DESC) AS place FROM products) t WHERE place = 1
-- warning postgres: DISTINCT ON
SELECT DISTINCT ON (customer_id) id FROM orders ORDER BY customer_id, shipped_on DESC
-- warning postgres: a UNION
SELECT stock FROM products UNION ALL SELECT quantity FROM order_items ORDER BY 1 DESC LIMIT 1
-- warning postgres: a FILTER that some groups never pass
SELECT region, sum(total) FILTER (WHERE status = 'refunded') AS lost FROM orders GROUP BY region ORDER BY lost DESC LIMIT 1
-- warning mysql: ascending
SELECT name FROM products ORDER BY stock LIMIT 1
-- warning mysql: an outer join
SELECT c.name, sum(o.total) AS spent FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name ORDER BY spent LIMIT 1
-- clean mysql: descending
SELECT name FROM products ORDER BY stock DESC LIMIT 1
-- clean postgres: ascending
SELECT name FROM products ORDER BY stock LIMIT 1
-- clean postgres: asked for
SELECT name FROM products ORDER BY stock DESC NULLS FIRST LIMIT 1
-- clean: NULLs are sorted apart
SELECT name FROM products ORDER BY stock IS NULL, stock DESC LIMIT 1
-- clean: no limit
SELECT name FROM products ORDER BY stock DESC
-- clean: a comparison rules NULL out
SELECT name FROM products WHERE stock >= 0 ORDER BY stock DESC LIMIT 1
-- clean: the filter happens to drop the NULL
SELECT name FROM products WHERE category = 'tools' ORDER BY stock DESC LIMIT 1
-- clean: every group has a value
SELECT category, sum(stock) AS units FROM products GROUP BY category ORDER BY units DESC LIMIT 1
-- clean: HAVING rules NULL out
SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name HAVING sum(o.total) > 0 ORDER BY sum(o.total) DESC LIMIT 1
-- clean: a count is never NULL
SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name ORDER BY count(o.id) DESC LIMIT 1
