import { expect, test } from "vitest";
import { grantOver } from "@/e2e/support/granted-database";
import { outputTraits } from "./output-traits";
import { validate } from "./validator/validate";

const columns = [{ name: "total", type: "integer", kind: "integer", nullable: true }];
const orders = {
  schema: "public",
  name: "orders",
  kind: "table",
  columns,
  primaryKey: [],
  uniqueKeys: [],
  foreignKeys: [],
};
const grant = grantOver({ dialect: "postgres", searchPath: ["public"], tables: [orders] });
const origin = { table: "public.orders", column: "total" };

test.each([
  ["SELECT sum(total) FROM orders", { constant: false, origin, selected: [] }],
  ["WITH t AS (SELECT 40 + 2 AS n) SELECT max(n) FROM t, orders", { constant: true }],
  ["SELECT CASE WHEN count(*) > 5 THEN 6120 END FROM orders", { constant: false, selected: ["6120"] }],
  ["SELECT n FROM (SELECT coalesce(max(total), 99.5)::numeric AS n FROM orders) t", { selected: ["99.5"] }],
  ["SELECT count(*) * 0 + 77 FROM orders", { selected: ["77"] }],
  ["SELECT sum(CASE WHEN total > 100 THEN 1 ELSE 0 END) FROM orders", { constant: false, selected: [] }],
  ["SELECT round(avg(total), 2) FROM orders", { origin, selected: [] }],
])("%s", async (sql, traits) => {
  expect(outputTraits((await validate(sql, grant, { maxRows: 1 })).query)[0]).toMatchObject(traits);
});
