-- error: NOT around IN
SELECT name FROM customers WHERE NOT (id IN (SELECT customer_id FROM orders))
-- error: NOT around a list with NULL
SELECT id FROM orders WHERE NOT status IN ('paid', NULL)
-- error: through a CTE and a rename
WITH buyers AS (SELECT customer_id AS id FROM orders) SELECT name FROM customers WHERE id NOT IN (SELECT id FROM buyers)
-- error: in one arm of a UNION
SELECT name FROM customers WHERE id NOT IN (SELECT id FROM customers WHERE id < 3 UNION SELECT customer_id FROM orders)
-- error: the NULL comes from an outer join
SELECT id FROM orders WHERE id NOT IN (SELECT o.id FROM customers c LEFT JOIN orders o ON o.customer_id = c.id)
-- error: the NULL comes from a CASE with no ELSE
SELECT id FROM orders WHERE id NOT IN (SELECT CASE WHEN quantity > 2 THEN order_id END FROM order_items)
-- error: through a function and DISTINCT
SELECT `Region` FROM `SalesTargets` WHERE lower(`Region`) NOT IN (SELECT DISTINCT lower(region) FROM customers)
-- error: the subquery's filter keeps the NULL
SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders WHERE status = 'pending')
-- error: IS NOT NULL is only one alternative
SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders WHERE customer_id IS NOT NULL OR total > 0)
-- error: any comparison with ALL
SELECT name FROM products WHERE stock >= ALL (SELECT stock FROM products)
-- error postgres: an array
SELECT id FROM orders WHERE status <> ALL (ARRAY['paid', NULL])
-- warning: a correlated subquery cannot be probed by itself
SELECT name FROM customers c WHERE id NOT IN (SELECT customer_id FROM orders o WHERE o.total > c.id)
-- error postgres: gathered into an array
SELECT name FROM customers WHERE id <> ALL ((SELECT array_agg(customer_id) FROM orders)::int[])
-- error: an aggregate over no rows
SELECT name FROM customers WHERE id NOT IN (SELECT max(id) FROM customers WHERE id > 100)
-- warning: a pair of columns
SELECT name FROM customers WHERE (id, region) NOT IN (SELECT customer_id, region FROM orders)
-- clean: the subquery's filter happens to drop the NULL
SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders WHERE status = 'paid')
-- clean: a comparison rules NULL out
SELECT name FROM customers WHERE id NOT IN (SELECT customer_id FROM orders WHERE customer_id > 0)
-- clean: an inner join rules NULL out
SELECT id FROM customers WHERE id NOT IN (SELECT o.customer_id FROM orders o JOIN customers c ON c.id = o.customer_id)
-- clean: coalesce
SELECT name FROM customers WHERE id NOT IN (SELECT coalesce(customer_id, 0) FROM orders)
-- clean: ruled out inside the CTE
WITH b AS (SELECT customer_id FROM orders WHERE NOT customer_id IS NULL) SELECT id FROM customers WHERE id NOT IN (SELECT * FROM b)
-- clean: nullable, but holds no NULL
SELECT name FROM authors WHERE id NOT IN (SELECT author_id FROM books)
-- clean: IN is safe
SELECT name FROM customers WHERE id IN (SELECT customer_id FROM orders)
-- clean: the unknown case is handled
SELECT name FROM customers WHERE coalesce(id NOT IN (SELECT customer_id FROM orders), true)
