import fc from "fast-check";
import { expect, test } from "vitest";
import { sortRows } from "./cell-order";

function sorted(cells, direction = "ascending", numeric = true) {
  const rows = cells.map((cell) => [cell]);
  return sortRows(rows, { column: 0, direction }, numeric, "en").flat();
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

test("NULL is last in both directions, and text is not read as numbers", () => {
  expect(sorted([null, "2", "10"], "descending")).toEqual(["10", "2", null]);
  expect(sorted([null, "2", "10"], "ascending", false)).toEqual(["10", "2", null]);
});

test("decimals sort as their scaled integers do", () => {
  const print = (n) =>
    `${n < 0n ? "-" : ""}${String(n < 0n ? -n : n)
      .padStart(4, "0")
      .replace(/(\d{3})$/, ".$1")}`;
  const property = fc.property(fc.array(fc.bigInt()), (numbers) => {
    const expected = numbers.toSorted((a, b) => Number(a > b) - Number(a < b));
    expect(sorted(numbers.map(print))).toEqual(expected.map(print));
  });
  fc.assert(property, { seed: 1 });
});
