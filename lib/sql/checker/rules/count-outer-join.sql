-- warning: count(1) and RIGHT JOIN
SELECT c.name, count(1) FROM orders o RIGHT JOIN customers c ON o.customer_id = c.id GROUP BY c.name
-- warning: a condition in ON leaves products unmatched
SELECT p.name, count(*) FROM products p LEFT JOIN order_items i ON i.product_id = p.id AND i.quantity > 2 GROUP BY p.name
-- warning: the join is in a CTE
WITH j AS (SELECT c.name, o.id FROM customers c LEFT JOIN orders o ON o.customer_id = c.id) SELECT name, count(*) FROM j GROUP BY name
-- warning: a test for none that never holds
SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name HAVING count(*) = 0
-- warning: the kept side's key, named for the other side
SELECT c.name, count(c.id) AS orders FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name
-- warning: a self join
SELECT c.name, count(*) AS referrals FROM customers c LEFT JOIN customers r ON r.referred_by = c.id GROUP BY c.name
-- warning: no declared keys
SELECT a.name, count(*) FROM authors a LEFT JOIN books b ON b.author_id = a.id GROUP BY a.name
-- warning: the kept side's key, unnamed
SELECT c.name, count(c.id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name
-- warning: beside a count of some matches
SELECT c.name, count(*), count(o.shipped_on) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name
-- warning postgres: FULL JOIN
SELECT c.name, count(*) FROM customers c FULL JOIN orders o ON o.customer_id = c.id GROUP BY c.name
-- warning postgres: months with no order
SELECT m, count(*) FROM generate_series(DATE '2024-01-01', '2024-06-01', '1 month') m LEFT JOIN orders o ON date_trunc('month', o.ordered_at) = m GROUP BY m
-- clean: a lookup
SELECT o.status, count(*) FROM orders o LEFT JOIN customers c ON c.id = o.customer_id GROUP BY o.status
-- clean: a lookup, grouped by its side
SELECT c.region, count(*) FROM orders o LEFT JOIN customers c ON c.id = o.customer_id GROUP BY c.region
-- clean: one row for each customer
SELECT c.region, count(*) FROM customers c LEFT JOIN (SELECT DISTINCT customer_id FROM orders) o ON o.customer_id = c.id GROUP BY c.region
-- clean: more than one
SELECT c.name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name HAVING count(*) > 1
-- clean: every order has an item
SELECT o.id, count(*) FROM orders o LEFT JOIN order_items i ON i.order_id = o.id WHERE o.id < 9 GROUP BY o.id
-- clean postgres: FILTER needs a match
SELECT c.name, count(*) FILTER (WHERE o.status = 'paid') FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name
-- clean: beside a count of the matches
SELECT c.name, count(*) - count(o.id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name
