import { describe, expect, it } from "vitest";
import { attributesOf, checkRowFilter } from "./row-filter";

const columns = Object.entries({ id: "integer", region: "text", open: "boolean" });
const orders = {
  schema: "shop",
  name: "orders",
  kind: "table",
  columns: columns.map(([name, kind]) => ({ name, kind, type: kind, nullable: true })),
  primaryKey: ["id"],
  uniqueKeys: [],
  foreignKeys: [],
};

describe.each(["postgres", "mysql"])("a row filter on %s", (dialect) => {
  it("names its attributes once, and none from a string or a comment", async () => {
    const filter = "region = '区:no' /* :no */ OR region IN (:region, :Home) OR id=:user OR region = :region -- :no";
    expect(await attributesOf(filter, dialect)).toEqual(["region", "Home", "user"]);
  });

  it("tells which columns it reads", async () => {
    const check = await checkRowFilter("open AND lower(orders.region) = lower(:region)", orders, dialect);
    expect(check).toEqual({ ok: true, columns: ["region", "open"] });
  });

  it.each([
    ["", /empty/],
    ["region", /one condition/],
    ["id = 1, id = 2", /one condition/],
    ["id = 1) OR (id = 2", /bracket/],
    ["id = 1; DELETE FROM orders", /cannot be read|single SELECT/],
    ["id = 1 ORDER BY id", /cannot be read/],
    ["id IN (SELECT 1)", /subquery/],
    ["regoin = :region", /orders\.region/],
    ["other.id = 1", /not a table/],
    ["max(id) > 1", /one row/],
    ["sleep(1) = 0", /not allowed/],
  ])("refuses %j", async (filter, message) => {
    expect(await checkRowFilter(filter, orders, dialect)).toEqual({
      ok: false,
      message: expect.stringMatching(message),
    });
  });
});

it("refuses a MySQL filter that would compare a text as a number", async () => {
  expect((await checkRowFilter("region = 0", orders, "mysql")).ok).toBe(false);
  expect((await checkRowFilter("id = 'none'", orders, "mysql")).ok).toBe(false);
});
