-- warning: RIGHT JOIN
SELECT c.name FROM orders o RIGHT JOIN customers c ON o.customer_id = c.id WHERE o.total > 100
-- warning: through a function, among other conditions
SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE c.id > 0 AND lower(o.status) IN ('paid')
-- warning: every alternative needs a match
SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.status <> 'paid' OR o.total BETWEEN 1 AND 9
-- warning: a later inner join
SELECT c.name, i.quantity FROM customers c LEFT JOIN orders o ON o.customer_id = c.id JOIN order_items i ON i.order_id = o.id
-- warning: a grouped CTE
WITH n AS (SELECT customer_id, count(*) AS placed FROM orders GROUP BY customer_id) SELECT c.name FROM customers c LEFT JOIN n ON n.customer_id = c.id WHERE n.placed < 2
-- warning postgres: FULL JOIN
SELECT c.name, o.id FROM customers c FULL JOIN orders o ON o.customer_id = c.id WHERE o.status = 'paid'
-- warning: IS NOT NULL on a column that is no key
SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.shipped_on IS NOT NULL
-- clean: the kept side
SELECT c.name, o.id FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE c.region = 'North'
-- clean: coalesce
SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE coalesce(o.total, 0) < 100
-- clean: an alternative on the kept side
SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.total > 100 OR c.region = 'North'
-- clean: matches are asked for in so many words
SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.id IS NOT NULL
-- clean: a lookup that always matches
SELECT i.id FROM order_items i LEFT JOIN products p ON p.id = i.product_id WHERE p.category = 'tools'
-- clean postgres: IS DISTINCT FROM
SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.status IS DISTINCT FROM 'paid'
