import { describe, expect, it } from "vitest";
import { grantOver } from "@/e2e/support/granted-database";
import { limits } from "./limits";
import { validate } from "./validate";

const table = (name, columns) => ({
  schema: "shop",
  name,
  kind: "table",
  columns: Object.entries(columns).map(([name, kind]) => ({ name, kind, type: kind, nullable: true })),
  primaryKey: [],
  uniqueKeys: [],
  foreignKeys: [],
});
const tables = [
  table("orders", { id: "integer", total: "decimal", region: "text", placed: "date", mood: "enum", ssn: "text" }),
  table("products", { id: "integer", name: "text" }),
  table("KilnBatch", { batchId: "integer" }),
  table("salaries", { amount: "decimal" }),
];
const rules = { orders: { hiddenColumns: ["ssn"], rowFilter: "ssn = :who" }, products: {}, KilnBatch: {} };
const repeated = (count, text, separator) => Array.from({ length: count }, (_, index) => text(index)).join(separator);

describe.each(["postgres", "mysql"])("on %s", (dialect) => {
  const catalog = { dialect, searchPath: ["shop"], tables };
  const grant = grantOver(catalog, rules, { who: "me" });
  const verdictOf = (sql, given = grant) => validate(sql, given, { maxRows: 10 });
  const refusalOf = async (sql, given = grant) => (await verdictOf(sql, given)).refusal;

  it("words a hidden thing as it does an absent one", async () => {
    const visible = tables.slice(0, 3).map((t) => ({ ...t, columns: t.columns.filter(({ name }) => name !== "ssn") }));
    const without = grantOver({ ...catalog, tables: visible });
    for (const sql of [
      "SELECT ssn FROM orders",
      "SELECT o.ssm FROM orders o",
      "SELECT amount FROM products",
      "SELECT 1 FROM salaries",
      "SELECT 1 FROM salary",
    ]) {
      expect(await refusalOf(sql)).toBeDefined();
      expect(await refusalOf(sql)).toEqual(await refusalOf(sql, without));
    }
  });

  it("hints at what the grant shows", async () => {
    const hintOf = async (sql) => (await refusalOf(sql)).hint;
    expect(await hintOf("SELECT 1 FROM kilnbatch")).toContain(dialect === "mysql" ? "KilnBatch" : '"KilnBatch"');
    expect(await hintOf("SELECT totl FROM orders o")).toContain("o.total");
    expect(await hintOf("SELECT name FROM orders")).toContain("products.name");
    expect(await hintOf("SELECT o.name FROM orders o, products p")).toContain("p.name");
    expect(await hintOf("SELECT id FROM orders o, products p")).toBe("Write o.id or p.id.");
    expect(await hintOf("SELECT strftime('%Y', placed) FROM orders")).toMatch(/to_char|DATE_FORMAT/);
    if (dialect === "postgres") expect(await hintOf('SELECT batchId FROM "KilnBatch"')).toContain('"batchId"');
  });

  it("closes a table whose filter cannot be applied, without saying why", async () => {
    const refusal = await refusalOf("SELECT id FROM orders", grantOver(catalog, rules, {}));
    expect(refusal.rule).toBe("policy");
    expect(JSON.stringify(refusal)).not.toMatch(/ssn|who/);
  });

  it("reports the columns that the text reads, and not the policy's", async () => {
    const { reads } = await verdictOf(
      "SELECT p.* FROM products p WHERE EXISTS (SELECT 1 FROM orders WHERE total > p.id)",
    );
    expect(reads).toEqual([
      { table: "shop.products", columns: ["id", "name"] },
      { table: "shop.orders", columns: ["total"] },
    ]);
  });

  it.each([
    ["SELECT id FROM products", /LIMIT 11$/],
    ["SELECT id FROM products LIMIT 99999999999", /LIMIT 11$/],
    ["SELECT id FROM products LIMIT 3", /LIMIT 3$/],
    ["SELECT id FROM products UNION SELECT 1 ORDER BY 1", /ORDER BY 1 LIMIT 11$/],
    ["SELECT count(*) FROM (SELECT id FROM products LIMIT 300) p", /LIMIT 300 ?\).* LIMIT 11$/],
  ])("limits %s at the top level", async (sql, ending) => {
    expect((await verdictOf(sql)).sql).toMatch(ending);
  });

  it.each([
    ["id = 1 AND region IN ('a', 'b') OR placed BETWEEN '2024-01-01' AND CURRENT_DATE", false],
    ["id IN (SELECT id FROM products WHERE name = 'x')", false],
    ["id = 1 GROUP BY id HAVING sum(total) / count(*) > 1", false],
    ["region LIKE 'a%'", true],
    ["region = 0", true],
    ["id = (SELECT id FROM products)", true],
  ])("fences WHERE %s only if it can fail", async (predicate, isFenced) => {
    expect(/OFFSET 0|LIMIT 1844/.test((await verdictOf(`SELECT id FROM orders WHERE ${predicate}`)).sql)).toBe(
      isFenced,
    );
  });

  it("keeps how AND and OR were bracketed", async () => {
    const whereOf = async (predicate) => (await verdictOf(`SELECT 1 FROM products WHERE ${predicate}`)).query.where;
    const shape = (parenthesised) => ({
      operator: "or",
      operands: [{ operator: "=" }, { operator: "and", parenthesised }],
    });
    expect(await whereOf("name = '名' OR id = 2 AND id = 3")).toMatchObject(shape(false));
    expect(await whereOf("name = '名' OR (id = 2) AND (id = 3)")).toMatchObject(shape(false));
    expect(await whereOf("name = '名' OR (id = 2 AND id = 3)")).toMatchObject(shape(true));
  });

  it.each([
    ["length", `SELECT '${"x".repeat(limits.characters)}'`],
    ["brackets", `SELECT ${"(".repeat(101)}1${")".repeat(101)}`],
    ["a chain", `SELECT 1${" + 1".repeat(500)}`],
    ["CASE", `SELECT ${"CASE WHEN true THEN ".repeat(500)}1${" END".repeat(500)}`],
    ["UNION", repeated(500, () => "SELECT 1", " UNION ")],
    ["symbols", `SELECT 1 ${"/**/".repeat(20_000)}`],
    [
      "stars",
      `WITH c0 AS (SELECT 1), ${repeated(40, (n) => `c${n + 1} AS (SELECT * FROM c${n} a, c${n} b)`, ",")} SELECT 1`,
    ],
    [
      "windows",
      `SELECT ${repeated(900, () => "sum(id) OVER w", ",")} FROM products WINDOW w AS (ORDER BY ${repeated(900, () => "id", ",")})`,
    ],
  ])("refuses too much of %s", async (_, sql) => {
    expect((await refusalOf(sql))?.rule).toBe("too-large");
  });

  it("accepts a long query", async () => {
    const sql = `SELECT id FROM products WHERE id IN (${repeated(10_000, (n) => n - 5000, ", ")})`;
    expect((await verdictOf(sql)).ok).toBe(true);
  });

  it.each([
    "",
    " ;",
    "SELECT 1\0; DROP TABLE orders",
    "SELECT '\ud800'",
    "SELECT 'open",
    "SELECT 1 /* open",
    "SELECT :id",
    "SELECT = 1",
    "SELECT CURRENT_USER",
    "SELECT enum_range(mood) FROM orders",
  ])("refuses %j", async (sql) => {
    expect(await refusalOf(sql)).toBeDefined();
  });
});

it("ignores the case of table names only where the server does", async () => {
  const catalog = { dialect: "mysql", searchPath: ["shop"], tables };
  const verdictOf = (ignoresTableCase) =>
    validate("SELECT p.id FROM SHOP.Products P", grantOver({ ...catalog, ignoresTableCase }), { maxRows: 1 });
  expect((await verdictOf(true)).reads).toEqual([{ table: "shop.products", columns: ["id"] }]);
  expect((await verdictOf(false)).ok).toBe(false);
});
