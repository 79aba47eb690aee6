import { expect, it } from "vitest";
import { partsOf } from "./passage-parts";

const text = "Prices rose. They are:\n\n| Item | Price |\n| --- | --- |\n| A\\|B | - |\n| Tea | 2.50 |\n\n<b>Fin</b>";

it("sets a quote apart in text", () => {
  expect(partsOf(text, "They are:")).toMatchObject([
    { before: "Prices rose. ", quoted: "They are:", after: "" },
    { rows: [{ cells: ["Item", "Price"] }, { cells: ["A|B", "-"] }, { cells: ["Tea", "2.50"] }] },
    { quoted: "", after: "<b>Fin</b>" },
  ]);
});

it("marks the quoted rows of a table, and none for a quote that is not there", () => {
  const marks = (quote) => partsOf(text, quote)[1].rows.map(({ isQuoted }) => isQuoted);
  expect(marks("| Tea | 2.50 |")).toEqual([false, false, true]);
  expect(marks("Coffee")).toEqual([false, false, false]);
});
