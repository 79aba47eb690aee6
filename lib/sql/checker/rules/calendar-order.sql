-- warning: stored names of months
SELECT month_name, sum(hours) FROM shifts GROUP BY month_name ORDER BY month_name
-- warning: after the year, and short names of days
SELECT year_no, weekday, sum(hours) FROM shifts GROUP BY 1, 2 ORDER BY 1, 2
-- warning postgres: a formatted date
SELECT to_char(ordered_at, 'FMMonth YYYY') AS period, count(*) FROM orders GROUP BY 1 ORDER BY period
-- warning mysql: a formatted date
SELECT date_format(ordered_at, '%b') AS period, count(*) FROM orders GROUP BY 1 ORDER BY period
-- warning mysql: the name of the day
SELECT dayname(ordered_at), count(*) FROM orders GROUP BY 1 ORDER BY 1
-- clean: only to break ties
SELECT month_name, sum(hours) FROM shifts GROUP BY month_name ORDER BY 2 DESC, month_name
-- clean: numbered
SELECT weekday FROM shifts ORDER BY CASE weekday WHEN 'Mon' THEN 1 ELSE 5 END
-- clean: texts that sort well
SELECT pay_month FROM shifts ORDER BY pay_month
-- clean postgres: a format that sorts well
SELECT to_char(ordered_at, 'YYYY-MM'), count(*) FROM orders GROUP BY 1 ORDER BY 1
-- clean mysql: a format that sorts well
SELECT date_format(ordered_at, '%m'), count(*) FROM orders GROUP BY 1 ORDER BY 1
-- warning postgres: made in a CTE, and trimmed
WITH m AS (SELECT trim(to_char(ordered_at, 'Month')) AS name FROM orders) SELECT name, count(*) FROM m GROUP BY 1 ORDER BY 1
-- warning postgres: after the year of a date
SELECT extract(year FROM ordered_at), to_char(ordered_at, 'Mon'), count(*) FROM orders GROUP BY 1, 2 ORDER BY 1, 2
-- warning mysql: after the year of a date
SELECT year(ordered_at), monthname(ordered_at), count(*) FROM orders GROUP BY 1, 2 ORDER BY 1, 2
-- clean: breaking the ties of a figure that names a year
SELECT month_name, sum(CASE WHEN year_no = 2020 THEN hours ELSE 0 END) FROM shifts GROUP BY 1 ORDER BY 2 DESC, 1
