// Compares queries on a filtered table of a million rows with the same queries filtered by hand:
// npx tsx bench/row-filter.ts [postgres|mysql]

import { grantOver, openGrantedDatabase } from "@/e2e/support/granted-database";
import { startMariadb } from "@/e2e/support/mariadb";
import { startPostgres } from "@/e2e/support/postgres";
import { validate } from "@/lib/sql/validator/validate";
import { median, rounded } from "./timing";

const dialect = process.argv[2] === "mysql" ? "mysql" : "postgres";
const maxRows = 1000;

/** `{filter}` is where the filter is written by hand. */
const queries = {
  "key lookup": "SELECT * FROM orders o WHERE {filter} o.id = 500000",
  join: "SELECT c.name, o.total FROM customers c JOIN orders o ON o.customer_id = c.id WHERE {filter} c.id = 4000",
  "date range":
    "SELECT count(*), sum(o.total) FROM orders o WHERE {filter} o.ordered_on BETWEEN '2021-03-01' AND '2021-03-03'",
  "top 10": "SELECT o.id, o.total FROM orders o WHERE {filter} o.total > 0 ORDER BY o.total DESC LIMIT 10",
  aggregate: "SELECT o.status, sum(o.total) FROM orders o WHERE {filter} o.status <> 'void' GROUP BY o.status",
  "key lookup, fenced": "SELECT * FROM orders o WHERE {filter} o.id = 500000 AND lower(o.status) <> 'x'",
  "aggregate, fenced":
    "SELECT o.status, sum(o.total) FROM orders o WHERE {filter} lower(o.status) <> 'void' GROUP BY o.status",
  "top 10, fenced":
    "SELECT o.id, o.total FROM orders o WHERE {filter} lower(o.status) <> 'void' ORDER BY o.total DESC LIMIT 10",
};

const numbers = (count: number): string =>
  dialect === "mysql" ? `(SELECT seq AS n FROM seq_1_to_${count}) numbers` : `generate_series(1, ${count}) n`;
const script = `
  CREATE TABLE customers (id int PRIMARY KEY, name varchar(20));
  CREATE TABLE orders (id int PRIMARY KEY, customer_id int, region varchar(9), status varchar(9), total decimal(10, 2), ordered_on date);
  INSERT INTO customers SELECT n, concat('name ', n) FROM ${numbers(10_000)};
  INSERT INTO orders SELECT n, n % 10000, CASE n % 4 WHEN 0 THEN 'North' ELSE 'South' END, concat('s', n % 5),
    (n % 99991) * 7 / 100.0, ${dialect === "mysql" ? "DATE '2020-01-01' + INTERVAL n DIV 700 DAY" : "DATE '2020-01-01' + n / 700"}
  FROM ${numbers(1_000_000)};
  ${["customer_id", "ordered_on", "total"].map((column) => `CREATE INDEX by_${column} ON orders (${column});`).join("")}
  ${dialect === "mysql" ? "ANALYZE TABLE customers, orders" : "VACUUM ANALYZE"};`;

const server = await (dialect === "mysql" ? startMariadb() : startPostgres());
try {
  const database = await openGrantedDatabase(await server.create("bench", script));
  const grant = grantOver(
    database.catalog,
    { customers: {}, orders: { rowFilter: "region = :region" } },
    { region: "North" },
  );
  const table: Record<string, Record<string, number>> = {};
  for (const [name, template] of Object.entries(queries)) {
    const sql = template.replace("{filter}", "");
    const verdict = await validate(sql, grant, { maxRows });
    if (!verdict.ok) throw new Error(verdict.refusal.message);
    const qualified = template.replace(/(FROM|JOIN) /g, `$1 ${database.catalog.searchPath[0]}.`);
    const texts = [qualified.replace("{filter}", "o.region = 'North' AND"), verdict.sql];
    const times: number[][] = [[], []];
    for (let round = 0, end = performance.now() + 2000; round < 5 || performance.now() < end; round++) {
      for (const [index, text] of texts.entries()) {
        const start = performance.now();
        const { rows, error } = await database.run(text, maxRows);
        times[index]?.push(performance.now() - start);
        if (!rows?.length) throw new Error(error ?? `No rows: ${text}`);
      }
    }
    const [byHand = 0, guarded = 0] = times.map(median);
    table[name] = { "by hand": rounded(byHand, 2), guarded: rounded(guarded, 2), ratio: rounded(guarded / byHand, 2) };
  }
  database.close();
  console.log(`${dialect}: medians of alternating runs, in ms`);
  console.table(table);
} finally {
  await server.stop();
}
