-- Valid queries, one a line. Under the analyst's policy each gives what it gives on a copy of the shop that has no
-- filtered row, hidden column or unmasked value.
SELECT make_interval(days => 3), make_date(2024, 1, 31) + 1, 'x' COLLATE "C"
WITH "top seeds" AS (SELECT id FROM orders) SELECT count(*) FROM "top seeds"
SELECT p.id, t FROM products p CROSS JOIN LATERAL unnest(p.tags) t
SELECT t.t, t.ordinality FROM unnest(ARRAY['a', 'b']) WITH ORDINALITY t
SELECT * FROM unnest(ARRAY[1, 2], ARRAY['a']) AS u(n, s)
SELECT * FROM ROWS FROM (generate_series(1, 2), jsonb_each('{"a": 1}')) WITH ORDINALITY
SELECT generate_series.generate_series FROM generate_series(1, 2)
SELECT e, e.value FROM jsonb_array_elements('[1, 2]') e
SELECT r.a, b FROM jsonb_to_recordset('[{"a": 1, "b": "x"}]') AS r(a int, b varchar(3))
SELECT (jsonb_each(attrs)).key FROM products
SELECT (c).name, (c.*).email, (orders).total, (public.orders.*).id FROM customers c JOIN public.orders ON customer_id = c.id
WITH RECURSIVE t AS (SELECT id FROM customers UNION ALL SELECT c.id FROM customers c JOIN t ON c.referred_by = t.id) SEARCH DEPTH FIRST BY id SET place CYCLE id SET looped USING path SELECT *, t.looped FROM t
SELECT c, to_jsonb(c), row_to_json(c.*), ROW(c.*) FROM customers c
SELECT count(o.*), count(o) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id
SELECT to_jsonb(o), count(*) FROM orders o JOIN order_items i ON i.order_id = o.id GROUP BY o.id
SELECT o.*, count(*) FROM orders o JOIN order_items i ON i.order_id = o.id GROUP BY 1 HAVING o.total > 50 ORDER BY o.note
SELECT c.id, (SELECT count(*) FROM orders o WHERE o.region = c.region), rank() OVER (ORDER BY c.name) FROM customers c GROUP BY c.id
SELECT c.name, o.status, count(*) FROM customers c JOIN orders o ON o.customer_id = c.id GROUP BY c.id, ROLLUP (o.status)
SELECT a, b FROM customers AS c(a, b) GROUP BY a
SELECT id, total FROM orders JOIN page_views USING (id) GROUP BY id
SELECT public.orders.*, orders.id, to_jsonb(orders) FROM public.orders
SELECT public.orders.total FROM public.orders GROUP BY public.orders.id
SELECT (SELECT public.orders.id FROM products orders LIMIT 1) FROM public.orders
SELECT * FROM customers NATURAL FULL JOIN (SELECT id, total FROM orders) o
SELECT * FROM customers RIGHT JOIN orders USING (id, region)
SELECT u.id FROM orders JOIN products USING (id) AS u
SELECT j.total, j.quantity FROM (orders o JOIN order_items i ON i.order_id = o.id) j
SELECT * FROM products p LEFT JOIN order_items i JOIN orders o ON o.id = i.order_id ON i.product_id = p.id
SELECT count(*) FROM orders TABLESAMPLE BERNOULLI (100) REPEATABLE (1), ONLY products TABLESAMPLE SYSTEM (100.0)
SELECT t.count, t.case, t."?column?", t.int4, t.array, t.coalesce, t.exists FROM (SELECT count(*), CASE WHEN true THEN 1 END, 1 + 1, '1'::int, ARRAY[1], coalesce(1), EXISTS (SELECT 1) FROM orders) t
SELECT t.total, t.max, t.btrim, t.current_date > '2000-01-01' FROM (SELECT total::int, (SELECT max(id) FROM products), trim(note), CURRENT_DATE FROM orders) t
SELECT count(*) AS total FROM orders GROUP BY total ORDER BY total
SELECT date_trunc('month', ordered_at) AS month, sum(total) FROM orders GROUP BY month ORDER BY month
SELECT status, region FROM orders GROUP BY DISTINCT (status, region), CUBE (status)
SELECT FROM orders
VALUES (1, 'a'), (2, 'b') ORDER BY column1 DESC LIMIT 1
SELECT 1 UNION (SELECT 2 UNION ALL SELECT 2) UNION ALL (WITH t AS (SELECT 3) TABLE t)
SELECT 1 EXCEPT (SELECT 1 EXCEPT SELECT 1)
WITH t AS NOT MATERIALIZED (SELECT id FROM orders) (SELECT id FROM t ORDER BY id LIMIT 2) UNION SELECT 9 OFFSET 0
WITH RECURSIVE t AS (SELECT 1 AS n UNION SELECT 2 UNION SELECT n + 2 FROM t WHERE n < 5) SELECT n FROM t
SELECT id FROM orders WHERE id BETWEEN SYMMETRIC 4 AND 2 AND id NOT BETWEEN 3 AND 3
SELECT id FROM orders WHERE (id, status) IN ((2, 'paid'), (4, 'x')) OR (id, 1) > (7, 0) OR (id, status) IN (SELECT 6, 'pending')
SELECT id FROM orders WHERE note LIKE ANY (ARRAY['gift%']) OR note NOT ILIKE ALL (SELECT name FROM products) OR id > SOME (SELECT 7)
SELECT name NOT SIMILAR TO 'A!%%' ESCAPE '!', name NOT ILIKE 'a#_' ESCAPE '#', name ^@ 'A' FROM products
SELECT (ordered_at, INTERVAL '1 day') OVERLAPS (DATE '2024-01-10', DATE '2024-01-11') FROM orders
SELECT (1 = 1) = (2 = 2), (1 < 2) IS NULL, (NULL IS NULL) IS NULL, (1 IN (1)) IN (true), (1 BETWEEN 0 AND 2) BETWEEN false AND true
SELECT (true OR false) IS DISTINCT FROM (true AND false), (NOT true) IS NULL, (NOT true) = false, true = (NOT false), (true OR false) IN (false)
SELECT - -1, -(-id), -(id + 1), (-id)::text, (-1)::text, @ -2, |/ 4, ~ id, 2 - -id, -id ^ 2, (id # 1) << 2, id # (1 << 2) FROM products
SELECT ('a' || 'b') COLLATE "C", ('a' COLLATE "C") || 'b', ('a' || 'b') LIKE ('a' || '%'), 'a' || ('b' || 'c'), ('a' LIKE 'b') || 'x'
SELECT (1 + 1) = ANY (ARRAY[2]), (1 = 1) = ANY (ARRAY[true]), (id = 1) IN (SELECT true), (id IN (SELECT 1)) IS TRUE, (id IN (SELECT 1))::int FROM products
SELECT (ARRAY[1, 2] || 3)[3], ('{1,2}'::int[])[1:], (ARRAY[[1, 2], [3, 4]])[2][1], (CASE WHEN true THEN tags END)[1], ARRAY[]::text[], attrs['size']['kg'] FROM products
SELECT (attrs ->> 'color')::text, (attrs -> 'size' ->> 'kg')::numeric * 2, attrs -> ('si' || 'ze'), attrs @? '$.size', attrs - 'color' FROM products
SELECT 1::smallint, 1::bigint, 1::real, 1::double precision, 1::decimal(4, 1), 1::boolean, 'abc'::char(2), 'abc'::character varying, 'a'::"char", B'101', X'1F', '101'::bit varying(2), 5::bit(4), 1::numeric(3), 1::float(10)
SELECT '2024-01-01 10:00:00.678'::timestamp(1), '2024-01-01'::timestamp(0) with time zone, '10:00+02'::time with time zone, time(0) '10:00:00.6', '{a}'::varchar(1)[], '{2024-01-01}'::timestamptz[]
SELECT INTERVAL '1-2' YEAR TO MONTH, INTERVAL '1.234' SECOND(1), INTERVAL(2) '1.2345 s', INTERVAL '3 4:05' DAY TO MINUTE, '1 day'::interval * 2, CAST('5' AS interval hour)
SELECT date(ordered_at), text(id), age(ordered_at, ordered_at), date_part('dow', ordered_at), EXTRACT('isodow' FROM ordered_at), EXTRACT(EPOCH FROM ordered_at - shipped_on) FROM orders
SELECT timezone('UTC', ordered_at), timezone('U' || 'TC', ordered_at + INTERVAL '1 hour')::date, (ordered_at AT TIME ZONE 'UTC')::date, ordered_at AT TIME ZONE ('U' || 'TC') FROM orders
SELECT substring(name, 2), substring(name FROM '[a-z]+'), substring(name FOR 2), substring(name SIMILAR '#"A#"%' ESCAPE '#'), left(name, 1), right(name, -1), position(('a' || 'n') IN (name || 'x')) FROM products
SELECT trim(name), trim(LEADING FROM name), trim(TRAILING 'l' FROM name), trim(name, 'A'), ltrim(name, 'A'), overlay(name PLACING 'x' FROM 1 FOR 2), normalize(name, NFC), name IS NOT NFD NORMALIZED FROM products
SELECT greatest(1, 2), least(1, NULL), nullif(1, 1), concat_ws(',', VARIADIC ARRAY['a', 'b']), format('%s', 1), CURRENT_TIMESTAMP(0) > LOCALTIMESTAMP - INTERVAL '2 days', CURRENT_TIME IS NULL
SELECT sum(id) OVER (PARTITION BY status ORDER BY id GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE TIES), sum(id) OVER (ORDER BY id ROWS 1 PRECEDING), sum(id) OVER (ORDER BY id RANGE UNBOUNDED PRECEDING), count(*) OVER () FROM orders
SELECT last_value(id) OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING), sum(id) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING), sum(id) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING EXCLUDE GROUP) FROM orders
SELECT sum(id) OVER b, sum(id) OVER "A b", sum(id) FILTER (WHERE id > 2) OVER ("A b" ORDER BY id) FROM orders WINDOW "A b" AS (PARTITION BY status), b AS ("A b" ORDER BY id ROWS CURRENT ROW)
SELECT rank(100) WITHIN GROUP (ORDER BY total), percentile_disc(ARRAY[0.5]) WITHIN GROUP (ORDER BY total DESC) FILTER (WHERE id > 2), sum(sum(total)) OVER () FROM orders
SELECT id FROM orders ORDER BY total USING >, id USING < NULLS FIRST LIMIT 1 + 1
SELECT id FROM orders ORDER BY id OFFSET (1 + 1) ROWS FETCH FIRST (1 + 1) ROWS WITH TIES
SELECT 1 OPERATOR(pg_catalog.+) 2, 1 AS "select", 2 AS "a""b", 3 "A", 'a\b', E'a\nb', '\x', 1.0e-3, .5, 5.
SELECT "left".id AS "order", "user".id FROM orders AS "left", products AS "user" WHERE "left".id = "user".id
WITH "Select"("A", "from") AS (SELECT 1, 2) SELECT "X"."b c", "from" FROM "Select" AS "X"("b c")
SELECT id FROM orders WHERE ordered_at < now() - INTERVAL '30 days' AND shipped_on <= CURRENT_DATE - 7 AND ordered_at < date_trunc('month', CURRENT_DATE) AND lower(status) = 'paid'
SELECT id FROM orders WHERE ordered_at >= DATE '2024-01-31' AND ordered_at < TIMESTAMP '2024-03-01 00:00' AND ordered_at > now() - INTERVAL '100' YEAR AND length(status) > 0
SELECT id FROM orders WHERE ordered_at = '2024-01-10 09:30:00.4'::timestamp(0) AND status = 'paid up'::varchar(4) AND length(status) > 0
SELECT c.id FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.shipped_on IS NULL AND length(coalesce(o.status, 'x')) > 0
SELECT id FROM customers WHERE (id NOT IN (SELECT customer_id FROM orders)) IS NOT FALSE
SELECT id FROM customers WHERE email = '***' AND email IS NOT NULL
SELECT id FROM tickets WHERE mood = 'ok'::mood OR mood = ANY ('{sad}'::public.mood[])
