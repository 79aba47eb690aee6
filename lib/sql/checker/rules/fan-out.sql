-- error: a comma join, reversed
SELECT sum(o.total) FROM order_items i, orders o WHERE o.id = i.order_id
-- error: a LEFT JOIN
SELECT o.region, sum(o.total) FROM orders o LEFT JOIN order_items i ON i.order_id = o.id GROUP BY o.region
-- error: the join is in a CTE
WITH sold AS (SELECT o.total AS value, i.quantity FROM orders o JOIN order_items i ON i.order_id = o.id) SELECT sum(value) FROM sold
-- error: the many side is a filtered subquery
SELECT sum(o.total) FROM orders o JOIN (SELECT order_id FROM order_items WHERE quantity > 1) i ON i.order_id = o.id
-- error: USING
SELECT sum(total) FROM (SELECT id AS order_id, total FROM orders) o JOIN order_items USING (order_id)
-- error: the subquery groups by more than the join
SELECT sum(o.total) FROM orders o JOIN (SELECT order_id, product_id FROM order_items GROUP BY order_id, product_id) i ON i.order_id = o.id
-- error: grouped by the order itself
SELECT o.id, sum(o.total) FROM orders o JOIN order_items i ON i.order_id = o.id GROUP BY o.id
-- error: a sum of sums
WITH spent AS (SELECT customer_id, sum(total) AS amount FROM orders GROUP BY customer_id) SELECT sum(s.amount) FROM spent s JOIN orders o ON o.customer_id = s.customer_id
-- error: two branches
SELECT c.id, sum(o.total) FROM customers c JOIN orders o ON o.customer_id = c.id JOIN customers r ON r.referred_by = c.id GROUP BY c.id
-- error: as a window
SELECT i.id, sum(o.total) OVER () FROM orders o JOIN order_items i ON i.order_id = o.id
-- warning: inside CASE
SELECT sum(CASE WHEN i.quantity > 0 THEN o.total ELSE 0 END) FROM orders o JOIN order_items i ON i.order_id = o.id
-- warning: stock once for each sale
SELECT p.category, sum(coalesce(p.stock, 0)) FROM products p JOIN order_items i ON i.product_id = p.id GROUP BY p.category
-- warning: a join on a column that is no key
SELECT sum(t.`Target`) FROM `SalesTargets` t JOIN orders o ON o.region = t.`Region`
-- warning: count(*) named for the one side
SELECT count(*) AS order_count FROM orders o JOIN order_items i ON i.order_id = o.id
-- warning: an unnamed count of the one side
SELECT count(o.id) FROM orders o JOIN order_items i ON i.order_id = o.id
-- warning: a composite key
SELECT sum(s.freight) FROM shipments s JOIN parcels p ON p.depot = s.depot AND p.shipment_no = s.shipment_no
-- warning: no declared keys
SELECT sum(a.advance) FROM authors a JOIN books b ON b.author_id = a.id
-- warning: AVG(DISTINCT)
SELECT avg(DISTINCT o.total) FROM orders o JOIN order_items i ON i.order_id = o.id
-- warning postgres: unnest
SELECT sum(p.price) FROM products p, unnest(p.tags) AS tag
-- warning postgres: a median
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY o.total) FROM orders o JOIN order_items i ON i.order_id = o.id
-- warning: a view has no keys
SELECT sum(s.n) FROM product_summary s JOIN products p ON p.category = s.category
-- clean postgres: unnest, grouped by its value
SELECT tag, sum(p.price) FROM products p, unnest(p.tags) AS tag GROUP BY tag
-- clean: both sides in one product
SELECT sum(i.quantity * p.price) FROM order_items i JOIN products p ON p.id = i.product_id
-- clean: lookups only
SELECT c.region, sum(i.quantity) FROM order_items i JOIN orders o ON o.id = i.order_id LEFT JOIN customers c ON c.id = o.customer_id GROUP BY c.region
-- clean: min and max do not mind
SELECT max(o.total), min(o.total) FROM orders o JOIN order_items i ON i.order_id = o.id
-- clean: DISTINCT in the subquery
SELECT sum(o.total) FROM orders o JOIN (SELECT DISTINCT order_id FROM order_items) i ON i.order_id = o.id
-- clean: grouped by a key and what depends on it
WITH n AS (SELECT o.id, o.status, count(*) AS items FROM orders o JOIN order_items i ON i.order_id = o.id GROUP BY o.id, o.status) SELECT sum(o.total), sum(n.items) FROM orders o JOIN n ON n.id = o.id
-- clean: one row picked by row_number
SELECT sum(o.total) FROM orders o JOIN (SELECT order_id, row_number() OVER (PARTITION BY order_id ORDER BY id) AS n FROM order_items) i ON i.order_id = o.id AND i.n = 1
-- clean: the filter leaves one item for each order
SELECT sum(o.total) FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id WHERE p.name = 'Anvil'
-- clean: the one side only chooses
SELECT sum(CASE WHEN p.category = 'tools' THEN i.quantity ELSE 0 END), sum(CASE WHEN p.price > 20 THEN 1 ELSE 0 END) FROM order_items i JOIN products p ON p.id = i.product_id
-- clean: a count named for the many side
SELECT c.region, count(c.id) AS orders FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.region
-- clean: a count for each customer is of orders
SELECT c.name, count(c.id) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.name
-- clean: an average of one row's value
SELECT p.name, avg(p.price), sum(i.quantity) FROM products p JOIN order_items i ON i.product_id = p.id GROUP BY p.name
-- clean: a composite key, from the many side
SELECT s.depot, sum(p.weight) FROM parcels p JOIN shipments s USING (depot, shipment_no) GROUP BY s.depot
-- clean: no declared keys, from the many side
SELECT a.name, sum(b.pages) FROM authors a JOIN books b ON b.author_id = a.id GROUP BY a.name
-- clean postgres: a LATERAL total
SELECT sum(o.total), sum(x.q) FROM orders o LEFT JOIN LATERAL (SELECT sum(quantity) AS q FROM order_items WHERE order_id = o.id) x ON true
-- clean: a running total
SELECT a.id, sum(b.total) FROM orders a JOIN orders b ON b.ordered_at <= a.ordered_at GROUP BY a.id
