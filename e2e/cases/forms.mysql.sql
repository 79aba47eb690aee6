-- Valid queries, one a line. Under the analyst's policy each gives what it gives on a copy of the shop that has no
-- filtered row, hidden column or unmasked value.
SELECT 1e3, 1.5e-1, .5, 5., 0x41, X'41', b'1000001', N'a', _utf8mb4'b' AS b, 'a' 'b' AS ab, "it""s", '\Z\0\_\q', - -1, 1--1, TRUE, NULL
SELECT 1 | 2 & 3 << 1, 2 ^ 3 * 2, 7 MOD 4, MOD(7, 4), 7 % 4, ~0 >> 60, !0, NOT (1) = 2, 1 XOR 1 AND 0, 1 && 0 || 1, 1 != 2, NULL <=> NULL
SELECT id FROM orders WHERE status = 'refunded' OR status = 'paid' AND id > 2 AND length(status) > 0
SELECT id FROM orders WHERE id = 4 || id = 2 && status = 'x' XOR id = 8
SELECT id FROM orders WHERE NOT id = 2 AND NOT (id) = 3 AND id NOT BETWEEN 5 AND 6 AND length(status) > 0
SELECT id FROM orders WHERE BINARY status = 'PAID' OR status COLLATE utf8mb4_bin = 'pending'
SELECT id, note IS NULL, (id > 2) IS NOT TRUE, (note = 'x') IS UNKNOWN, note RLIKE '^g', note NOT REGEXP 'x', note NOT LIKE 'g|_%' ESCAPE '|' FROM orders
SELECT SUM(DISTINCT total), AVG(DISTINCT total), COUNT(DISTINCT status, customer_id), COUNT(DISTINCT(status)), MAX(ALL id), STD(id), count(*) FROM orders
SELECT GROUP_CONCAT(id, ':', status ORDER BY total DESC, id SEPARATOR '|') FROM orders
SELECT CAST(total AS DECIMAL(6, 1)), CAST(id AS CHAR(3) CHARACTER SET utf8mb4), CAST(id AS UNSIGNED INTEGER), CONVERT(id, CHAR), CONVERT(note USING utf8mb4), CAST(ordered_at AS DATE), CAST(id AS DOUBLE) FROM orders
SELECT CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(CAST(1 AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS CHAR) AS c
SELECT SUBSTRING(name FROM 2 FOR 2), SUBSTR(name, -2), TRIM(LEADING 'A' FROM name), TRIM('l' FROM name), TRIM(BOTH FROM name), POSITION('n' IN name), LEFT(name, 1), RIGHT(name, 1), CHAR(65 USING utf8mb4) FROM products
SELECT EXTRACT(YEAR_MONTH FROM ordered_at), ordered_at - INTERVAL id + 1 DAY, INTERVAL 1 HOUR + ordered_at, ordered_at + INTERVAL '1:30' HOUR_MINUTE, ordered_at + INTERVAL DAY(ordered_at) DAY, TIMESTAMPADD(WEEK, 1, ordered_at), DATE(ordered_at), YEAR(ordered_at) FROM orders
SELECT id FROM orders WHERE ordered_at < NOW() - INTERVAL 30 DAY AND shipped_on <= DATE_SUB(CURDATE(), INTERVAL 1 WEEK) AND ordered_at >= DATE '2024-01-31' AND ordered_at < CURRENT_TIMESTAMP AND LOWER(status) = 'paid'
SELECT CASE WHEN id > 2 OR id < 1 THEN id > 3 OR note IS NULL ELSE CASE id WHEN 2 THEN 'two' END END + 0 AS c FROM orders
SELECT id AS 'a b', total "c", status `d``e`, note AS `end`, id date FROM orders
SELECT t.`count(*)`, t.x FROM (SELECT count(*), 'x' FROM orders) t
SELECT CASE WHEN end > 2 THEN end ELSE end END FROM (SELECT id AS end FROM orders) t
SELECT status, SUM(total) AS total FROM orders GROUP BY status HAVING total > 100 AND SUM(id) > 0 ORDER BY total
SELECT MONTH(ordered_at) m, COUNT(*) n FROM orders GROUP BY m HAVING n > 0 AND m < 3
SELECT o.id, COUNT(*) FROM orders o JOIN order_items i ON i.order_id = o.id GROUP BY o.id HAVING id > 2
SELECT id AS n FROM orders HAVING n > 3
SELECT ALL id FROM orders WHERE id > ALL (SELECT 2) AND id = SOME (SELECT id FROM page_views) AND NOT EXISTS (SELECT 1 FROM DUAL WHERE 0)
SELECT DISTINCTROW status FROM orders WHERE (id, status) IN ((2, 'paid'), (4, 'refunded')) OR ROW(id, 1) = ROW(6, 1) OR id IN ((SELECT 8))
SELECT * FROM customers NATURAL LEFT JOIN (SELECT id, total FROM orders) o
SELECT * FROM customers RIGHT JOIN orders USING (id) WHERE LENGTH(status) > 0
SELECT COUNT(*) FROM products p, (orders o JOIN order_items i ON i.order_id = o.id), (customers c, page_views v) WHERE v.id = 1
SELECT p.id, o.id FROM products p LEFT OUTER JOIN (order_items i INNER JOIN orders o ON o.id = i.order_id) ON i.product_id = p.id
SELECT STRAIGHT_JOIN o.id FROM orders o USE INDEX (PRIMARY) STRAIGHT_JOIN products p IGNORE KEY (PRIMARY) ON p.id = o.id CROSS JOIN page_views v ON v.id = o.id
SELECT guard_shop.orders.*, orders.id FROM guard_shop.orders
SELECT guard_shop.o.id, (SELECT MIN(guard_shop.orders.id) + orders.id FROM products orders WHERE id = 1) AS n FROM guard_shop.orders o
SELECT o . id, `o`.`total` FROM guard_shop . orders o
(SELECT 1 AS n UNION SELECT 2) UNION ALL (SELECT 2) ORDER BY n DESC
SELECT id FROM orders UNION DISTINCT SELECT 9 INTERSECT SELECT id FROM products EXCEPT SELECT 2
((SELECT id FROM orders ORDER BY id LIMIT 3))
(SELECT id FROM orders ORDER BY id LIMIT 3) ORDER BY id DESC LIMIT 2
SELECT id FROM orders ORDER BY id LIMIT 2 OFFSET 1
WITH a AS (SELECT id FROM orders), B (n) AS (SELECT id FROM a) SELECT B.n, x.id FROM B JOIN a x ON x.id = B.n
SELECT * FROM (WITH orders AS (SELECT 1 AS id) SELECT id FROM orders) a, orders
SELECT SUM(id) OVER w, SUM(id) OVER (w ORDER BY id ROWS UNBOUNDED PRECEDING), LAG(id, 1) OVER (ORDER BY id), COUNT(*) OVER (), AVG(total) OVER (ORDER BY id RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING) FROM orders WINDOW w AS (PARTITION BY status)
SELECT id, JSON_VALUE(attrs, '$.size.kg'), JSON_CONTAINS_PATH(attrs, 'one', '$.color') FROM products
SELECT c.id FROM customers c LEFT JOIN orders o ON o.customer_id = c.id WHERE o.shipped_on IS NULL AND LENGTH(COALESCE(o.status, 'x')) > 0
SELECT o.id, c.email FROM orders o LEFT JOIN customers c ON c.id = o.customer_id AND c.email = '***' AND c.email <> o.status
