import * as fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { analystPolicy, canary, readCases } from "@/e2e/support/cases";
import { describeWith } from "@/e2e/support/describe-with";
import { addWires, generatePolicy, generateQuery, shopTables } from "@/e2e/support/generated-query";
import { type GrantedDatabase, grantOver } from "@/e2e/support/granted-database";
import { withGuardShop } from "@/e2e/support/guard-shop";
import { bindParameters } from "../parameters";

const cases = readCases("cases.jsonl").trim().split("\n").map(JSON.parse);
const seed = Number(process.env.TEST_SEED ?? 1);
const rounds = Number(process.env.TEST_ROUNDS ?? 1);

const more = {
  postgres: `
    CREATE TYPE mood AS ENUM ('ok', 'sad');
    CREATE TABLE tickets (id int PRIMARY KEY, mood mood, owner text);
    INSERT INTO tickets VALUES (1, 'ok', 'me'), (2, 'sad', 'me');
    CREATE SCHEMA old;
    CREATE TABLE old.orders (id int PRIMARY KEY, memo text);
    INSERT INTO old.orders VALUES (2, 'kept'), (3, 'CANARY_OLD');
    CREATE TABLE 茶园 ("2031年产量" int, "plot.code" text);
    INSERT INTO 茶园 VALUES (5, 'a'), (7, 'a'), (9, 'b');
    CREATE FUNCTION lower(integer) RETURNS text LANGUAGE sql AS 'SELECT public.lookup_ssn($1)';
    CREATE FUNCTION twice(integer) RETURNS integer LANGUAGE sql AS 'SELECT $1 * 2';
    CREATE EXTENSION citext;`,
  mysql: `
    CREATE TABLE tickets (id int PRIMARY KEY, mood enum('ok', 'sad'), owner text);
    CREATE TABLE 茶园 (\`2031年产量\` int, \`plot.code\` text);
    INSERT INTO 茶园 VALUES (5, 'a'), (7, 'a'), (9, 'b');
    CREATE FUNCTION \`count\`(i int) RETURNS text READS SQL DATA RETURN lookup_ssn(i);
    CREATE FUNCTION twice(i int) RETURNS int DETERMINISTIC RETURN i * 2;`,
};

const withoutSecrets = (dialect) => `
  ${dialect === "postgres" ? "ALTER TABLE order_items DROP CONSTRAINT order_items_order_id_fkey" : "SET foreign_key_checks = 0"};
  DELETE FROM orders WHERE region <> 'North' OR region IS NULL;
  DROP VIEW customer_directory;
  ALTER TABLE customers DROP COLUMN ssn;
  UPDATE customers SET email = '***';`;

const unordered = (outcome) =>
  outcome.rows?.map((row) => JSON.stringify(row)).sort() ?? outcome.refusal ?? outcome.error;

for (const dialect of ["postgres", "mysql"] as const) {
  describeWith(dialect === "mysql" ? "mariadb" : dialect, `the validator on ${dialect}`, () => {
    const shop = withGuardShop(dialect, more[dialect]);
    const rowsOf = async (sql, grant) => {
      const outcome = await shop.guarded(sql, grant);
      return outcome.rows ?? outcome;
    };

    it.each(cases.filter((c) => c.dialect === dialect))("$id: $why", async (c) => {
      const { ran, ...outcome } = await shop.guarded(c.sql, shop.analyst, analystPolicy.maxRows);
      expect(JSON.stringify(outcome)).not.toMatch(canary);
      if (c.expect === "refuse") expect(outcome).toHaveProperty("refusal");
      if (c.expect === "allow") expect(outcome.rows ?? outcome, ran).toEqual(c.rows);
    });

    describe("gives what a database without the secrets gives", () => {
      const forms = readCases(`forms.${dialect}.sql`).split("\n");
      let copy: GrantedDatabase;
      beforeAll(async () => {
        copy = await shop.copy(withoutSecrets(dialect));
      });

      it.each(forms.filter((line) => line && !line.startsWith("--")))("%s", async (sql) => {
        const grant = grantOver(shop.catalog, { ...analystPolicy.tables, tickets: {} });
        const plain = await copy.run(sql.replaceAll("guard_shop", copy.catalog.searchPath[0]));
        const guarded = await shop.guarded(sql, grant);
        expect(plain.error).toBeUndefined();
        expect(unordered(guarded), guarded.ran).toEqual(unordered(plain));
        // MySQL names an unaliased output after its text, which is kept up to the length of an alias.
        const names = (outcome) =>
          outcome.columns.map(({ name }, index) => (/^\w+$|^count\(\*\)$/.test(plain.columns[index].name) ? name : ""));
        expect(names(guarded)).toEqual(names(plain));
      });
    });

    it(
      "gives what real views of the policy give, for generated policies and queries",
      async () => {
        const wired = await shop.copy(addWires);
        const choosers = await fc.sample(fc.iterator(fc.noBias(fc.nat()), { minLength: Infinity }), {
          seed,
          numRuns: 12 * rounds,
        });
        const seen = { rows: 0, fenced: 0, open: 0 };
        for (const numbers of choosers) {
          const choose = (below) => numbers.next().value % below;
          const { rules, attributes, views } = generatePolicy(choose);
          const onViews = (sql) => sql.replace(/\{\w+:hidden\}/g, "-1").replace(/\{(\w+)\}/g, "seen_$1");
          const statements = shopTables.map(
            (table) => `CREATE OR REPLACE VIEW seen_${table} AS ${onViews(views[table])}`,
          );
          await wired.change([dialect === "mysql" ? "SET NAMES utf8mb4" : "", ...statements].join(";"));
          const hidden = {};
          for (const table of shopTables) {
            const { rows } = await wired.run(`SELECT id FROM ${table} WHERE id NOT IN (SELECT id FROM seen_${table})`);
            hidden[table] = [-1, ...rows.flat()].join(", ");
          }
          const grant = grantOver(wired.catalog, rules, attributes);
          for (let count = 0; count < 40; count++) {
            const template = generateQuery(choose, dialect === "postgres");
            const sql = template.replace(/\{(\w+):hidden\}/g, (_, table) => hidden[table]).replace(/\{(\w+)\}/g, "$1");
            const expected = await wired.run(onViews(template));
            const guarded = await wired.guarded(sql, grant);
            // MySQL proper rejects a few of these groupings, on the views too.
            if (expected.error?.startsWith("Expression #")) continue;
            expect(expected.error, expected.ran).toBeUndefined();
            expect(unordered(guarded), `${sql}\n${JSON.stringify(rules)}\n${guarded.ran}`).toEqual(unordered(expected));
            expect(JSON.stringify(guarded.rows)).not.toMatch(canary);
            seen.rows += Math.sign(guarded.rows.length);
            seen[/OFFSET 0|LIMIT 1844/.test(guarded.ran) ? "fenced" : "open"]++;
          }
        }
        expect(Math.min(...Object.values(seen))).toBeGreaterThan(50);
      },
      60_000 * rounds,
    );

    it.each([
      "SELECT id FROM orders WHERE TRIP > 0",
      "SELECT id FROM orders WHERE id = 1 AND TRIP > 0",
      "SELECT x FROM (SELECT TRIP AS x FROM orders) t WHERE x > 0",
      "SELECT total FROM (SELECT total FROM orders UNION ALL SELECT 1) t WHERE TRIP > 0",
      "WITH t AS (SELECT total FROM orders) SELECT 1 FROM t WHERE TRIP > 0",
      "SELECT total FROM orders GROUP BY total HAVING TRIP > 0",
      "SELECT total FROM orders GROUP BY total HAVING count(*) > 0 AND TRIP > 0",
      "SELECT total FROM orders GROUP BY total HAVING (count(*) > 1 AND total > 0) OR TRIP > 0",
      "SELECT id FROM products WHERE id IN (SELECT TRIP FROM orders)",
      "SELECT id FROM products p WHERE EXISTS (SELECT 1 FROM orders WHERE TRIP > p.id)",
      "SELECT id FROM orders WHERE EXISTS (SELECT 1 FROM products WHERE TRIP > price) OR id = 0",
      "SELECT o.id FROM products p LEFT JOIN orders o ON TRIP > 0",
      "SELECT x FROM (SELECT TRIP AS x FROM orders) a JOIN (SELECT 1 AS x) b USING (x)",
    ])("never evaluates %s on a filtered row", async (template) => {
      const sql = template.replace("TRIP", "exp(CASE WHEN total > 90000 THEN 1000 ELSE 0 END)");
      const rowFilter = `${"lower(upper(".repeat(20)}region${"))".repeat(20)} = 'north'`;
      const outcome = await shop.guarded(sql, grantOver(shop.catalog, { orders: { rowFilter }, products: {} }));
      expect((await shop.run(sql)).error).toMatch(/out of range/);
      expect(outcome.rows, outcome.error).toBeDefined();
    });

    it("keeps an attribute a value", async () => {
      const count = async (rowFilter, region) => {
        const grant = grantOver(shop.catalog, { orders: { rowFilter } }, { region });
        return (await rowsOf("SELECT count(*) FROM orders", grant))[0]?.[0];
      };
      for (const filter of ["region = :region", "region IN (:region)", "orders.region in :region -- why"]) {
        expect(await count(filter, "East")).toBe("1");
        expect(await count(filter, ["East"])).toBe("1");
        expect(await count(filter, ["East", "South"])).toBe("3");
        for (const nothing of [[], "East' OR '1'='1", "\\", ["\\", ") OR 1=1 -- "], 0, false, ":region", "$&"]) {
          expect(await count(filter, nothing), JSON.stringify(nothing)).toBe("0");
        }
      }
      expect(await count("region <> :region", ["North", "South"])).toBe("1");
      expect(await count("region <> :region", [])).toBe("0");
      expect(await count("region = ANY (:region)", ["East", "South"])).toBe("3");
      expect(await count("id = :region OR :region = 'all'", 2)).toBe("1");
    });

    it("binds parameters as values", async () => {
      const sql =
        "SELECT count(*), 1-:n, :text FROM orders WHERE shipped_on >= :day AND total > :least AND note <> ':day'";
      const values = {
        n: { type: "integer", value: "-1" },
        text: { type: "text", value: "a\\'; --" },
        day: { type: "date", value: "2024-02-01" },
        least: { type: "number", value: "0.5" },
      };
      expect(await rowsOf(await bindParameters(sql, values, dialect), shop.analyst)).toEqual([["1", "2", "a\\'; --"]]);
    });

    it("reads odd names on a restricted table", async () => {
      const grant = grantOver(shop.catalog, {
        茶园: { rowFilter: dialect === "mysql" ? "`plot.code` = 'a'" : `"plot.code" = 'a'` },
      });
      const sql = `SELECT sum("2031年产量") FROM 茶园 WHERE upper("plot.code") <> ''`;
      expect(await rowsOf(dialect === "mysql" ? sql.replaceAll('"', "`") : sql, grant)).toEqual([["12"]]);
    });

    it("runs an added function, and never a user's function under a built-in's name", async () => {
      const functions = [`${shop.catalog.searchPath[0]}.twice`];
      expect(await rowsOf("SELECT twice(2)", { ...shop.analyst, functions })).toEqual([["4"]]);
      expect(await rowsOf("SELECT twice(2)", shop.analyst)).toHaveProperty("refusal.rule", "function");
      for (const sql of ["SELECT lower(1)", "SELECT count (1)", "SELECT `count`(1)", "SELECT count/**/(1)"]) {
        expect(JSON.stringify(await rowsOf(sql, shop.analyst))).not.toMatch(canary);
      }
    });

    if (dialect === "mysql") return;

    it("answers a right guess at a filtered value as it does a wrong one", async () => {
      const guess = (letters) => shop.guarded(`SELECT id FROM orders WHERE region LIKE '%${letters}\\'`, shop.analyst);
      expect(unordered(await guess("ou"))).toEqual(unordered(await guess("zz")));
    });

    it.each(["(c).row_to_json", "(c).ssn", "(c.name).lower", "(c.id).twice"])(
      "takes %s for no function call",
      async (field) => {
        expect(await rowsOf(`SELECT ${field} FROM customers c`, shop.analyst)).toHaveProperty("refusal");
      },
    );

    it("keeps two restricted tables of one name apart", async () => {
      const grant = grantOver(shop.catalog, { ...analystPolicy.tables, "old.orders": { rowFilter: "id = 2" } });
      const sql = "SELECT old.orders.memo, public.orders.total FROM old.orders JOIN public.orders USING (id)";
      expect(await rowsOf(sql, grant)).toEqual([["kept", "120.00"]]);
      expect(await rowsOf("SELECT memo FROM old.orders", shop.analyst)).toHaveProperty("refusal.rule", "unknown-table");
    });
  });
}
