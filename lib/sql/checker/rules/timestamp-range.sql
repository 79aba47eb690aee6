-- warning: two comparisons
SELECT id FROM orders WHERE ordered_at >= '2024-01-01' AND ordered_at <= '2024-01-31'
-- warning: reversed
SELECT id FROM orders WHERE '2024-01-31' >= ordered_at
-- warning: through a CTE
WITH o AS (SELECT ordered_at AS placed FROM orders) SELECT count(*) FROM o WHERE placed BETWEEN '2024-01-01' AND '2024-03-31'
-- warning: a list of days
SELECT id FROM orders WHERE ordered_at IN ('2024-02-14', '2024-03-09')
-- warning: today
SELECT id FROM orders WHERE ordered_at = current_date
-- warning: a date column
SELECT o.id FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.ordered_at <= c.signup_date
-- warning: an aggregate
SELECT customer_id FROM orders GROUP BY customer_id HAVING max(ordered_at) <= '2024-03-31'
-- warning: midnight spelt out
SELECT id FROM orders WHERE ordered_at BETWEEN '2024-01-01 00:00:00' AND '2024-01-31 00:00:00'
-- warning: an open end at the month's last day
SELECT id FROM orders WHERE ordered_at >= '2024-01-01' AND ordered_at < '2024-01-31'
-- warning postgres: a computed last day
SELECT id FROM orders WHERE ordered_at <= DATE '2024-01-01' + interval '1 month' - interval '1 day'
-- warning postgres: a timestamp literal with no time
SELECT id FROM orders WHERE ordered_at AT TIME ZONE 'UTC' <= '2024-01-31'::timestamp
-- warning mysql: LAST_DAY
SELECT id FROM orders WHERE ordered_at <= last_day('2024-01-01')
-- warning mysql: a computed day
SELECT id FROM orders WHERE ordered_at <= date_sub(curdate(), INTERVAL 1 DAY)
-- warning: after the month's last day
SELECT id FROM orders WHERE ordered_at > '2024-01-31'
-- warning postgres: shifted by whole days, against a parsed date
SELECT id FROM orders WHERE ordered_at + interval '2 days' <= to_timestamp('2024-01-31', 'YYYY-MM-DD')
-- warning postgres: cut to the hour
SELECT id FROM orders WHERE date_trunc('hour', ordered_at) <= 'Jan 31, 2024'
-- clean: the end of the day
SELECT id FROM orders WHERE ordered_at BETWEEN '2024-01-01' AND '2024-01-31 23:59:59.999999'
-- clean: as a date
SELECT id FROM orders WHERE date(ordered_at) BETWEEN '2024-01-01' AND '2024-01-31'
-- clean: one exact moment
SELECT id FROM orders WHERE ordered_at = '2024-03-01 00:00:00' OR ordered_at <= now()
-- clean: a lower bound
SELECT id FROM orders WHERE ordered_at >= '2024-01-31' AND ordered_at <= (SELECT max(ordered_at) FROM orders)
-- clean: the column holds only midnights
SELECT title FROM books WHERE published_at BETWEEN '2020-01-01' AND '2020-12-31'
