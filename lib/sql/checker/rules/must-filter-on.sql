-- error: no condition
SELECT sum(total) FROM orders
-- error: another column
SELECT c.name, sum(o.total) FROM customers c JOIN orders o ON o.customer_id = c.id WHERE o.region = 'North' GROUP BY c.name
-- error: only one of two reads
SELECT sum(total) / (SELECT sum(total) FROM orders) FROM orders WHERE status = 'paid'
-- error: a condition that always holds
SELECT sum(total) FROM orders WHERE status IS NOT NULL
-- error: selected in a CTE, and never used
WITH o AS (SELECT status, total FROM orders) SELECT sum(total) FROM o
-- clean: filtered outside a CTE, by another name
WITH o AS (SELECT lower(status) AS state, total FROM orders) SELECT sum(total) FROM o WHERE state <> 'refunded'
-- clean: filtered outside a UNION
SELECT sum(total) FROM (SELECT * FROM orders WHERE id < 3 UNION ALL SELECT * FROM orders WHERE id > 5) t WHERE status = 'paid'
-- clean: in ON
SELECT c.name, sum(o.total) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.status = 'paid' GROUP BY c.name
-- clean: in CASE
SELECT sum(CASE WHEN status = 'paid' THEN total END) FROM orders
-- clean: grouped by it
SELECT status, sum(total) FROM orders GROUP BY 1
-- clean: shown with each row
SELECT * FROM orders
-- clean: another table
SELECT count(*) FROM customers
