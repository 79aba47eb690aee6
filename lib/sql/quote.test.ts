import { expect, it } from "vitest";
import { displayName } from "./quote";

it.each([
  ["orders", "orders", "orders"],
  ["门店", "门店", "门店"],
  ["KilnBatch", '"KilnBatch"', "KilnBatch"],
  ["order", '"order"', "`order`"],
  ["user", '"user"', "user"],
  ["rank", "rank", "`rank`"],
  ["2031年产量", '"2031年产量"', "`2031年产量`"],
  ['a"b`c', '"a""b`c"', '`a"b``c`'],
])("shows %s quoted only where it has to be", (name, postgres, mysql) => {
  expect([displayName(name, "postgres"), displayName(name, "mysql")]).toEqual([postgres, mysql]);
});
