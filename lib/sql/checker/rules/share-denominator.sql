-- error: CASE
SELECT 100 * sum(CASE WHEN region = 'North' THEN total ELSE 0 END) / sum(total) FROM orders WHERE region = 'North'
-- error: counts, with the operands reversed
SELECT status, 1.0 * sum(CASE WHEN 'North' = region THEN 1 ELSE 0 END) / nullif(count(id), 0) FROM orders WHERE region = 'North' AND total > 0 GROUP BY status
-- error: a subquery
SELECT sum(total) / (SELECT sum(x.total) FROM orders x WHERE x.region = 'North') FROM orders WHERE region = 'North'
-- error: CTEs over one filtered CTE
WITH n AS (SELECT * FROM orders WHERE region = 'North'), part AS (SELECT sum(total) AS s FROM n WHERE region = 'North'), whole AS (SELECT sum(total) AS s FROM n) SELECT part.s / whole.s FROM part, whole
-- error: the same sum twice
SELECT region, sum(total) / sum(total) FROM orders GROUP BY region
-- error postgres: FILTER
SELECT count(*) FILTER (WHERE status = 'paid')::numeric / count(*) FROM orders WHERE status = 'paid'
-- error mysql: a sum of a test
SELECT sum(status = 'paid') / count(*) FROM orders WHERE status = 'paid'
-- warning: a window over the one group
SELECT region, sum(total) / sum(sum(total)) OVER () FROM orders WHERE region = 'North' GROUP BY region
-- warning: a window partitioned as the groups are
SELECT region, sum(total) / sum(sum(total)) OVER (PARTITION BY region) FROM orders GROUP BY region
-- warning: filtered before the window
WITH r AS (SELECT region, sum(total) AS s FROM orders GROUP BY region) SELECT s / sum(s) OVER () FROM r WHERE region = 'North'
-- warning: an average of ones
SELECT avg(CASE WHEN status = 'paid' THEN 1.0 ELSE 0 END) FROM orders WHERE status = 'paid'
-- clean: a filter that both should have
SELECT sum(CASE WHEN region = 'North' THEN total END) / sum(total) FROM orders WHERE status = 'paid'
-- clean: the whole is not filtered
SELECT sum(total) / (SELECT sum(total) FROM orders) FROM orders WHERE region = 'North'
-- clean: groups against their filtered whole
SELECT region, sum(total) / (SELECT sum(total) FROM orders WHERE status = 'paid') FROM orders WHERE status = 'paid' GROUP BY region
-- clean: a window over all groups
SELECT region, sum(total) / sum(sum(total)) OVER () FROM orders WHERE status = 'paid' GROUP BY region
-- clean: filtered after the window
SELECT * FROM (SELECT region, sum(total) / sum(sum(total)) OVER () AS part FROM orders GROUP BY region) t WHERE region = 'North'
-- clean: a nullable column, and a distinct count
SELECT 1.0 * count(shipped_on) / count(*), 1.0 * count(DISTINCT status) / count(*), sum(total) / count(total) FROM orders
-- clean: two reads of one table
SELECT sum(a.total) / sum(b.total) FROM orders a JOIN orders b ON b.id = a.id + 1
-- clean: two rows of one CTE
WITH r AS (SELECT region, sum(total) AS s FROM orders GROUP BY region) SELECT a.s / b.s FROM r a, r b WHERE a.region = 'North' AND b.region = 'South'
-- clean: how often a column is filled
SELECT 100.0 * count(name) / count(*) FROM customers WHERE region = 'North'
