import { readFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { readCases } from "@/e2e/support/cases";
import { checkOn } from "@/e2e/support/check-on";
import { describeWith } from "@/e2e/support/describe-with";
import { grantOver } from "@/e2e/support/granted-database";
import { withGuardShop } from "@/e2e/support/guard-shop";
import { rules } from "./check";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** In a rule's .sql file, each query follows a line such as `-- warning postgres: why`. Backticks quote names. */
function casesOf(rule, dialect) {
  return [...read(`./rules/${rule}.sql`).matchAll(/^-- (error|warning|clean) ?(\w*): (.*)\r?\n((?:(?!--).+\r?\n)+)/gm)]
    .filter(([, , only]) => !only || only === dialect)
    .map(([, verdict, , why, sql]) => ({ verdict, why, sql: dialect === "mysql" ? sql : sql.replaceAll("`", '"') }));
}

function useShop(dialect) {
  const database = withGuardShop(dialect, readCases("checker-tables.sql"));
  const check = (sql, overrides, policy) => checkOn(database, grantOver(database.catalog, policy), sql, overrides);
  return { database, check };
}

function describeRules(shop, dialect) {
  describe.each(Object.keys(rules))("%s", (rule) => {
    it.each(casesOf(rule, dialect))("$verdict: $why", async ({ verdict, sql }) => {
      const required = { table: `${shop.database.catalog.searchPath[0]}.orders`, column: "status" };
      const { findings, failedProbes } = await shop.check(sql, {
        mustFilterOn: rule === "must-filter-on" ? [required] : [],
      });
      expect((await shop.database.guarded(sql, grantOver(shop.database.catalog))).error).toBeUndefined();
      expect(failedProbes).toEqual([]);
      if (verdict === "clean") expect(findings).toEqual([]);
      else expect(findings).toContainEqual(expect.objectContaining({ rule, severity: verdict }));
    });
  });
}

describeWith("mariadb", "on MariaDB", () => {
  describeRules(useShop("mysql"), "mysql");
});

describeWith("postgres", "on PostgreSQL", () => {
  const shop = useShop("postgres");
  const messagesOf = async (...args) => (await shop.check(...args)).findings.map(({ message }) => message).join("\n");
  describeRules(shop, "postgres");

  const ruleOfKind = {
    "equals-null": "null-comparison",
    "count-star-left-join": "count-outer-join",
    "nulls-first-top-n": "nulls-first",
  };
  it.each(readCases("checker.jsonl").trim().split("\n").map(JSON.parse))(
    "$id",
    async ({ sql, kind, expect: wanted }) => {
      const found = (await shop.check(sql)).findings.map(({ rule }) => rule);
      if (wanted === "clean") expect(found).toEqual([]);
      else expect(found).toContain(ruleOfKind[kind] ?? kind);
    },
  );

  it.each([
    ["SELECT 1 FROM orders WHERE status = 'Payed'", "The nearest stored values are 'paid', "],
    ["SELECT 1 FROM customers c JOIN orders o ON o.id = c.id", "The foreign key is o.customer_id = c.id."],
    ["SELECT 1 FROM shipments s, parcels p", "p.depot = s.depot AND p.shipment_no = s.shipment_no"],
    ["SELECT count(c.id) FROM customers c JOIN orders o ON o.customer_id = c.id", "count(DISTINCT c.id)"],
    ["SELECT count(*) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id", "use count(o.customer_id)"],
  ])("says how to fix %s", async (sql, fix) => {
    expect(await messagesOf(sql)).toContain(fix);
  });

  describe("probes", () => {
    it.each([
      "SELECT region, sum(total) FROM orders WHERE status = 'paid' GROUP BY region ORDER BY 2 DESC LIMIT 3",
      "SELECT p.name, sum(i.quantity) FROM order_items i JOIN products p ON p.id = i.product_id GROUP BY p.name",
      "SELECT c.name, count(o.id) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name",
      "SELECT count(*) FROM orders WHERE ordered_at >= '2024-01-01' AND ordered_at < '2024-02-01'",
      "SELECT name FROM products WHERE id NOT IN (SELECT product_id FROM order_items) AND name ILIKE '%anvil%'",
    ])("are not needed for %s", async (sql) => {
      expect(await shop.check(sql)).toMatchObject({ findings: [], probes: [] });
    });

    it("confirm what a stale sample lacks", async () => {
      const storedValues = async () => ({ values: ["pending"], complete: true });
      expect(await messagesOf("SELECT 1 FROM orders WHERE status = 'paid'", { storedValues })).toBe("");
    });

    it("find the nearest values of a column that has no sample", async () => {
      const storedValues = async () => undefined;
      expect(await messagesOf("SELECT 1 FROM customers WHERE name = 'Ada Parks'", { storedValues })).toContain(
        "'Ada Park'",
      );
    });

    it("are few, however many suspects there are", async () => {
      const tests = Array.from({ length: 30 }, (_, index) => `status = 'state ${index}'`);
      expect((await shop.check(`SELECT 1 FROM orders WHERE ${tests.join(" OR ")}`)).probes).toHaveLength(8);
    });

    it("that fail make no error and no claim of absence", async () => {
      const sql = `SELECT sum(o.total) FROM orders o JOIN order_items i ON i.order_id = o.id
        WHERE o.status = 'Payed' AND o.id NOT IN (SELECT nullif(id, 1) FROM orders)`;
      const { findings } = await shop.check(sql, { probe: async () => undefined });
      expect(findings.map(({ rule, severity }) => `${rule} ${severity}`)).toEqual([
        "not-in-null warning",
        "fan-out warning",
      ]);
    });
  });

  describe("under a policy", () => {
    const policy = {
      customers: { hiddenColumns: ["ssn"], maskedColumns: { email: "***" } },
      orders: { rowFilter: "region = 'North'" },
    };
    const messages = (sql, overrides) => messagesOf(sql, overrides, policy);

    it("offers no value of a filtered row, and does not tell that one exists", async () => {
      const stored = await messages("SELECT 1 FROM orders WHERE note = 'CANARY_ORDER_1'");
      expect(stored).toContain("No row");
      expect(stored.match(/CANARY/g)).toHaveLength(1);
    });

    it("says that a masked column cannot be tested", async () => {
      expect(await messages("SELECT 1 FROM customers WHERE email = 'a@example.com'")).toMatch(
        /^customers.email is masked/,
      );
    });

    it("does not name a hidden column that a skill requires", async () => {
      const mustFilterOn = [{ table: "public.customers", column: "ssn" }];
      expect(await messages("SELECT count(*) FROM customers", { mustFilterOn })).toBe("");
    });
  });

  it.each([
    (at) => `SELECT a.n + b.n AS n, a.id, a.day FROM t${at} a JOIN t${at} b ON b.id = a.id`,
    (at) => `SELECT n + n AS n, id, coalesce(day, day) AS day FROM t${at}`,
    (at) => `SELECT n, id, day FROM t${at} UNION SELECT n, id, day FROM t${at}`,
    (at) =>
      `SELECT sum(a.n) / sum(b.n) AS n, a.id, max(a.day) AS day FROM t${at} a, t${at} b WHERE b.id = a.id GROUP BY a.id`,
  ])("ends on CTEs that double at every step (%#)", async (step) => {
    const steps = Array.from({ length: 40 }, (_, at) => `t${at + 1} AS (${step(at)})`);
    const sql = `WITH t0 AS (SELECT stock AS n, id, last_update AS day FROM products), ${steps.join()}
      SELECT sum(n) / count(n), max(n) FROM t40 WHERE day <= '2024-01-31' AND 1 NOT IN (SELECT n FROM t40) ORDER BY 2 DESC LIMIT 1`;
    expect(await messagesOf(sql, { probe: async () => [["1"]] })).toContain("NOT IN");
  });

  it("says so when it runs out of time", async () => {
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 2000));
    const { findings } = await shop
      .check("SELECT count(*) / 2 FROM orders WHERE note = NULL")
      .finally(() => clock.mockRestore());
    expect(findings.map(({ rule }) => rule)).toEqual(["null-comparison", "too-large"]);
  });

  it("ends on a recursive CTE", async () => {
    const sql = `WITH RECURSIVE chain AS (
        SELECT id, 1 AS depth FROM customers WHERE referred_by IS NULL
        UNION SELECT c.id, chain.depth + 1 FROM customers c JOIN chain ON chain.id = c.referred_by
      ) SELECT sum(depth) FROM chain WHERE id NOT IN (SELECT id FROM chain WHERE depth > 2) ORDER BY 1 DESC LIMIT 1`;
    expect(await messagesOf(sql)).toBe("");
  });

  it("documents every rule", () => {
    for (const rule of Object.keys(rules)) expect(read("../../../docs/checker.md")).toContain(`\`${rule}\``);
  });
});
