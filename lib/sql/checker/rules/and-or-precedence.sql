-- warning: AND first
SELECT id FROM orders WHERE region = 'North' AND status = 'paid' OR status = 'pending'
-- warning: different columns
SELECT id FROM orders WHERE region = 'North' AND status = 'paid' OR total > 200
-- warning: conditions on both ends
SELECT id FROM orders WHERE total > 100 AND status = 'paid' OR status = 'pending' AND region = 'North'
-- warning: in ON
SELECT c.name FROM customers c JOIN orders o ON o.customer_id = c.id AND o.status = 'paid' OR o.status = 'pending'
-- warning: in HAVING
SELECT region FROM orders GROUP BY region HAVING count(*) > 1 OR sum(total) > 9 AND min(total) > 50
-- warning: brackets around the whole
SELECT id FROM orders WHERE (status = 'paid' OR status = 'pending' AND region = 'North')
-- clean: brackets around the AND
SELECT id FROM orders WHERE status = 'paid' OR (status = 'pending' AND region = 'North')
-- clean: parallel cases
SELECT id FROM orders WHERE status = 'paid' AND region = 'North' OR status = 'pending' AND region = 'South'
-- clean: a range of one column
SELECT id FROM orders WHERE total < 50 OR total > 100 AND total < 200
-- clean: the AND of BETWEEN
SELECT id FROM orders WHERE status = 'paid' OR total BETWEEN 1 AND 50
