-- warning: by the key that is counted
SELECT c.name, count(o.id) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.name, o.id
-- warning: by the amount that is summed
SELECT region, sum(total) FROM orders GROUP BY region, total
-- warning: by the amount of a mean
SELECT category, avg(price) FROM products GROUP BY 1, price
-- clean: it is shown
SELECT region, status, count(status) FROM orders GROUP BY region, status
-- clean: the key of what is shown
SELECT o.region, count(o.id) AS items FROM orders o JOIN order_items i ON i.order_id = o.id GROUP BY o.id, o.region
-- warning: by the counted key of the only table
SELECT region, count(id) FROM orders GROUP BY region, id
-- clean: the primary key makes the groups
SELECT name, avg(price) FROM products GROUP BY id, name, price
-- clean: finding duplicates
SELECT DISTINCT c.name FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.name, o.region HAVING count(o.region) > 1
-- clean: the key that is joined on
SELECT c.name, count(o.customer_id) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.name, o.customer_id
-- clean: only the sizes of the groups
SELECT count(region) FROM orders GROUP BY region
-- clean: parts for an outer query
SELECT region, max(part) FROM (SELECT region, sum(total) AS part FROM orders GROUP BY region, total) t GROUP BY region
