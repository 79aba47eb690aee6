-- error: reversed
SELECT id FROM orders WHERE NULL != shipped_on
-- error: in a join
SELECT c.id FROM customers c JOIN orders o ON o.customer_id = c.id AND o.note = NULL
-- error: in HAVING
SELECT region FROM orders GROUP BY region HAVING max(shipped_on) = NULL
-- error: a typed NULL inside a CTE
WITH late AS (SELECT id FROM orders WHERE shipped_on > CAST(NULL AS date)) SELECT id FROM late
-- error: in a list
SELECT id FROM customers WHERE region IN ('North', NULL)
-- error postgres: in FILTER
SELECT count(*) FILTER (WHERE shipped_on = NULL) FROM orders
-- error: in a pair
SELECT id FROM orders WHERE (region, note) = ('North', NULL)
-- clean: NULL as a result
SELECT CASE WHEN stock = 0 THEN NULL ELSE stock END, nullif(stock, 0), coalesce(stock, NULL) FROM products
-- clean postgres: IS NOT DISTINCT FROM
SELECT id FROM orders WHERE shipped_on IS NOT DISTINCT FROM NULL
