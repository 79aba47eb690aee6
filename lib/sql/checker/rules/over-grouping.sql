-- warning: by the key that is counted
SELECT c.name, count(o.id) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.name, o.id
-- warning: by the amount that is summed
SELECT region, sum(total) FROM orders GROUP BY region, total
-- warning: by the amount of a mean
SELECT category, avg(price) FROM products GROUP BY 1, price
-- clean: it is shown
SELECT region, status, count(status) FROM orders GROUP BY region, status
-- clean: the key of what is shown
SELECT name, count(id) FROM customers GROUP BY id, name
-- clean: the key that is joined on
SELECT c.name, count(o.customer_id) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.name, o.customer_id
-- clean: only the sizes of the groups
SELECT count(region) FROM orders GROUP BY region
-- clean: parts for an outer query
SELECT region, max(part) FROM (SELECT region, sum(total) AS part FROM orders GROUP BY region, total) t GROUP BY region
