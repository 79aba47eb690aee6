-- warning: a CTE, with a column that is no key
WITH t AS (SELECT region, total FROM orders WHERE status = 'paid' UNION SELECT region, total FROM orders WHERE status = 'pending') SELECT region, avg(total) FROM t GROUP BY region
-- warning: behind another subquery
SELECT sum(v) FROM (SELECT price AS v FROM (SELECT price FROM products UNION SELECT unit_price FROM order_items) u) t
-- warning: a UNION before a UNION ALL
SELECT sum(total) FROM (SELECT total FROM orders WHERE id < 5 UNION SELECT total FROM orders WHERE id = 5 UNION ALL SELECT total FROM orders WHERE id > 5) t
-- warning: totals that happen to be equal
SELECT sum(s) FROM (SELECT sum(total) AS s FROM orders WHERE id = 2 UNION SELECT sum(total) FROM orders WHERE id = 3) t
-- warning: a count of amounts
SELECT count(*) FROM (SELECT total FROM orders WHERE status = 'paid' UNION SELECT total FROM orders WHERE status = 'pending') t
-- warning: DISTINCT without the key
SELECT sum(total) FROM (SELECT DISTINCT o.total FROM orders o JOIN order_items i ON i.order_id = o.id) t
-- warning: a count named for the table's rows
SELECT count(*) AS orders FROM (SELECT region FROM orders WHERE status = 'paid' UNION SELECT region FROM orders WHERE status = 'pending') t
-- warning: every count is 1
SELECT region, count(*) FROM (SELECT region FROM orders UNION SELECT region FROM customers) t GROUP BY region
-- clean: DISTINCT with the key
SELECT sum(total) FROM (SELECT DISTINCT o.id, o.total FROM orders o JOIN order_items i ON i.order_id = o.id) t
-- clean: a count of distinct regions
SELECT count(*) FROM (SELECT region FROM orders UNION SELECT region FROM customers) t
-- clean: max does not mind
SELECT max(total) FROM (SELECT total FROM orders UNION SELECT price FROM products) t
-- clean: labelled totals
SELECT sum(s) FROM (SELECT 'a' AS k, sum(total) AS s FROM orders WHERE id = 2 UNION SELECT 'b', sum(total) FROM orders WHERE id = 3) t
-- clean: the union only picks the rows
SELECT sum(o.total) FROM orders o JOIN (SELECT id FROM customers UNION SELECT referred_by FROM customers) c ON c.id = o.customer_id
-- clean: an id that is not declared a key
SELECT sum(pages) FROM (SELECT id, pages FROM books WHERE pages > 100 UNION SELECT id, pages FROM books WHERE author_id = 1) t
