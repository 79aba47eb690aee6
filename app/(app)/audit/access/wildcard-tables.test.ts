import { expect, test } from "vitest";
import { wildcardTables } from "./wildcard-tables";

const sources = { db: { tables: { "shop.*": {}, "shop.customers": {} } } };
const tables = ["shop.customers", "shop.orders", "shop.later", "shopping.lists"];

test("a wildcard takes in the other tables of its schema", () => {
  expect(wildcardTables({ sources, reviewedColumns: {} }, "db", "shop.*", tables)).toEqual([
    "shop.orders",
    "shop.later",
  ]);
});

test("in a role that restricts anything, it takes in no later table", () => {
  const reviewedColumns = { db: { "shop.customers": [], "shop.orders": [] } };
  expect(wildcardTables({ sources, reviewedColumns }, "db", "shop.*", tables)).toEqual(["shop.orders"]);
});
