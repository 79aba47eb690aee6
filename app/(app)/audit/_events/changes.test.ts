import { expect, test } from "vitest";
import { changesOf } from "./changes";

test("shows only what differs, a table granted whole included", () => {
  const before = { maxRows: 5, tables: { orders: { hiddenColumns: ["ssn"] }, gone: {} } };
  const after = { maxRows: 5, tables: { orders: {}, constructor: {} } };
  expect(changesOf(before, after)).toEqual([
    { path: "tables › orders › hiddenColumns", before: "ssn", after: "" },
    { path: "tables › gone", before: "{}", after: "" },
    { path: "tables › constructor", before: "", after: "{}" },
  ]);
  expect(changesOf(null, { days: 30 })).toEqual([{ path: "days", before: "", after: "30" }]);
});
