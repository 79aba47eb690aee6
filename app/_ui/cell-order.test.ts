import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sortRows } from "./cell-order";

function sorted(cells, direction = "ascending", type = "numeric") {
  const rows = cells.map((cell) => [cell]);
  return sortRows(rows, { column: 0, direction }, type, "en").flat();
}

test("numbers that a float cannot tell apart keep their order", () => {
  expect(sorted(["9007199254740993", "9007199254740992"])).toEqual(["9007199254740992", "9007199254740993"]);
  expect(sorted(["0.30000000000000000002", "0.30000000000000000001"])[0]).toBe("0.30000000000000000001");
});

test("every way that a database prints a number is read", () => {
  const order = [
    "-Infinity",
    "-$1,200.00",
    "-3",
    "-1e-05",
    "0.00",
    "1.5e-07",
    ".5",
    "9",
    "$1,000.50",
    "1e+20",
    "Infinity",
    "NaN",
  ];
  expect(sorted(order.toReversed())).toEqual(order);
});

test("NULL is last in both directions, and text is in natural order", () => {
  expect(sorted([null, "2", "10"], "descending")).toEqual(["10", "2", null]);
  expect(sorted([null, "Shelf 10", "shelf 2"], "ascending", "text")).toEqual(["shelf 2", "Shelf 10", null]);
});

test.each([
  [
    "interval",
    ["-1 days +02:00:00", "-00:00:01", "00:00:00.25", "00:00:00.5", "1 day", "36:00:00", "10 days", "1 mon", "1 year"],
  ],
  ["timestamp with time zone", ["2031-05-01 03:00:00+00", "2031-05-01 03:00:00.25+00", "2031-05-01 03:00:00.5+00"]],
])("values of the type %s are in the order of time", (type, order) => {
  expect(sorted(order.toReversed(), "ascending", type)).toEqual(order);
});

test("decimals sort as their scaled integers do", async () => {
  const print = (n) =>
    `${n < 0n ? "-" : ""}${String(n < 0n ? -n : n)
      .padStart(4, "0")
      .replace(/(\d{3})$/, ".$1")}`;
  const property = fc.property(fc.array(fc.bigInt()), (numbers) => {
    const expected = numbers.toSorted((a, b) => Number(a > b) - Number(a < b));
    expect(sorted(numbers.map(print))).toEqual(expected.map(print));
  });
  await fc.assert(property, { seed: 1 });
});
