-- warning: USING (id)
SELECT name, total FROM customers JOIN orders USING (id)
-- warning: in WHERE, through a CTE
WITH o AS (SELECT id AS k, total FROM orders) SELECT c.name FROM customers c, o WHERE c.id = o.k
-- warning: two foreign keys to different tables
SELECT o.id FROM orders o JOIN order_items i ON i.product_id = o.customer_id
-- warning: the linking table is skipped
SELECT o.id, p.name FROM orders o JOIN products p ON p.id = o.id
-- warning: IN over the wrong key
SELECT name FROM customers WHERE id IN (SELECT id FROM orders)
-- warning: the inner table's id hides the outer one
SELECT name FROM customers WHERE EXISTS (SELECT 1 FROM orders WHERE customer_id = id)
-- warning: through casts
SELECT c.name FROM customers c JOIN orders o ON CAST(o.id AS decimal) = CAST(c.id AS decimal)
-- warning: through a grouped subquery
SELECT p.name, n.units FROM products p JOIN (SELECT order_id, sum(quantity) AS units FROM order_items GROUP BY order_id) n ON n.order_id = p.id
-- warning: a shared attribute
SELECT c.name, o.total FROM customers c JOIN orders o ON o.region = c.region
-- warning: a quantity against a key
SELECT p.name FROM products p JOIN order_items i ON i.quantity = p.id
-- warning: half of a composite key
SELECT s.freight, p.weight FROM shipments s JOIN parcels p ON p.shipment_no = s.shipment_no
-- warning: each customer against itself
SELECT c.name, r.name FROM customers c JOIN customers r ON r.id = c.id
-- warning: NATURAL also matches the region
SELECT name, total FROM (SELECT id AS customer_id, name, region FROM customers) c NATURAL JOIN orders
-- warning: no declared keys
SELECT a.name, b.title FROM authors a JOIN books b ON b.id = a.id
-- clean: no declared keys
SELECT a.name, b.title FROM authors a JOIN books b ON b.author_id = a.id
-- clean: the foreign key and more
SELECT c.name FROM customers c JOIN orders o ON o.customer_id = c.id AND o.region = c.region
-- clean: two foreign keys to one table
SELECT o.id, r.name FROM orders o JOIN customers r ON r.referred_by = o.customer_id
-- clean: a table's key to itself
SELECT c.name, r.name FROM customers c JOIN customers r ON r.id = c.referred_by
-- clean: a self join on an attribute
SELECT a.name, b.name FROM customers a JOIN customers b ON a.region = b.region AND a.id < b.id
-- clean: a table against a part of itself
WITH north AS (SELECT id FROM customers WHERE region = 'North') SELECT c.name FROM customers c JOIN north n ON n.id = c.id
-- clean: tables with no key between them
SELECT o.id, t.`Target` FROM orders o JOIN `SalesTargets` t ON t.`Region` = o.region
-- clean: totals by region
SELECT c.name, r.s FROM customers c JOIN (SELECT region, sum(total) AS s FROM orders GROUP BY region) r ON r.region = c.region
-- clean: a composite key, with one part fixed on both sides
SELECT p.weight FROM shipments s JOIN parcels p ON p.shipment_no = s.shipment_no WHERE s.depot = 'east' AND p.depot = 'east'
