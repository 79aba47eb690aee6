import { describe, expect, it } from "vitest";
import { attributesNamedBy } from "@/app/(app)/_access/attribute-rows";
import { followAgain, grantSchema, revoke, setTable } from "./edit-rules";
import { withoutStale, withSuggestions } from "./review-rules";
import { treeRows } from "./tree-rows";

function table(name, parents = {}, columns = [{ name: "id" }]) {
  const links = Object.entries(parents).map(([column, parent]) => ({ table: `s.${parent}`, via: [column] }));
  return { key: `s.${name}`, schema: "s", name, kind: "table", columns, parents: links };
}

const customers = table("customers", {}, [
  { name: "email", suggestion: "mask" },
  { name: "ssn", suggestion: "hide" },
]);
const orders = table("orders", { buyer: "customers", recipient: "customers" });
const lines = table("lines", { product_id: "products", order_id: "orders" });
const products = table("products");
const tables = [lines, orders, customers, products];
const filter = { rowFilter: "region = :region" };
const filtered = setTable({ "s.*": {} }, tables, customers, filter).rules;

describe("children of a filtered table", () => {
  it("follow it at every depth, naming the key where there are two", () => {
    expect(filtered).toEqual({
      "s.*": {},
      "s.customers": filter,
      "s.orders": { follows: "s.customers", via: ["buyer"] },
      "s.lines": { follows: "s.orders" },
    });
  });

  it("follow it when they are granted later, alone or with their schema, and are not granted by it", () => {
    const { rules } = setTable({}, tables, orders, filter);
    expect(rules).toEqual({ "s.orders": filter });
    expect(setTable(rules, tables, lines, {}).rules["s.lines"]).toEqual({ follows: "s.orders" });
    expect(grantSchema(rules, tables, "s").followed).toEqual(["s.lines"]);
  });

  it("stay as they were told, until told again", () => {
    const told = setTable(filtered, tables, lines, {}).rules;
    const edited = setTable(told, tables, orders, { ...told["s.orders"], rowFilter: "id > 1" }).rules;
    expect(edited["s.lines"]).toEqual({});
    expect(followAgain(edited, tables, orders).rules["s.lines"]).toEqual({ follows: "s.orders" });
  });

  it("go with it when it is taken away, rather than show all their rows", () => {
    expect(revoke(filtered, tables, [customers])).toEqual({
      rules: { "s.products": {} },
      removed: ["s.orders", "s.lines"],
    });
  });

  it("make no circle", () => {
    const [a, b] = [table("a", { b_id: "b" }), table("b", { a_id: "a" })];
    expect(setTable({ "s.*": {} }, [a, b], a, { follows: "s.b" }).followed).toEqual([]);
  });
});

it("keeps a wildcard's restrictions when it gives way to single tables", () => {
  const { rules } = revoke({ "s.*": { hiddenColumns: ["ssn"], ...filter } }, tables, [lines, products]);
  expect(rules).toEqual({ "s.customers": { hiddenColumns: ["ssn"], ...filter }, "s.orders": filter });
});

it("applies suggestions to visible columns of granted tables only", () => {
  expect(withSuggestions({ "s.orders": {} }, tables).names).toEqual([]);
  const { rules } = withSuggestions({ "s.*": { maskedColumns: { ssn: "x" } } }, tables);
  expect(rules["s.customers"]).toEqual({ maskedColumns: { ssn: "x", email: "***" } });
});

it("drops what the database no longer has, and nothing else", () => {
  const held = { "gone.*": {}, "s.gone": {}, "s.customers": { hiddenColumns: ["ssn", "dob"], ...filter } };
  expect(withoutStale(held, tables)).toEqual({
    names: ["gone.*", "s.gone", "s.customers.dob"],
    rules: { "s.customers": { hiddenColumns: ["ssn"], ...filter } },
  });
});

it("finds a column under its table", () => {
  const rows = treeRows(tables, {}, { search: "SSN", grantedOnly: false, folded: [] });
  expect(rows.map((row) => row.id)).toEqual(["schema s", "table s.customers", "column s.customers ssn"]);
});

it("tells attributes from casts and text", () => {
  const rowFilter = "day::date > :since AND note <> 'a :b' AND region IN (:regions)";
  expect(attributesNamedBy({ sources: { s: { tables: { t: { rowFilter } } } } })).toEqual(["since", "regions"]);
});
