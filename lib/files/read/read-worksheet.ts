import Decimal from "decimal.js";
import { cellText } from "./cell-text";
import type { NumberStyle } from "./number-styles";
import { shapeOf } from "./shape-of";
import type { Row, Sheet } from "./sheet";
import type { Attributes, Listener, Parts } from "./workbook-parts";

/** By a merged range's first row: its first column and its last row. */
type Merges = Map<number, { place: number; lastRow: number }[]>;

export function readWorksheet(parts: Parts, name: string, strings: string[], styles: NumberStyle[]): Sheet["rows"] {
  let merges: Merges | undefined;
  return async function* () {
    merges ??= await mergesOf(parts, name);
    const fillDown = filler(merges);
    const text = cellText();
    const rows: Row[] = [];
    let row = { number: 0, cells: [] as string[], numeric: [] as number[] };
    let cell: Attributes = {};
    let place = -1;
    let hasFormula = false;

    function endCell(): void {
      const { t: type = "n", s: style } = cell;
      const stored = text.take();
      let value = stored;
      if (type === "s") value = strings[Number.parseInt(stored, 10)] ?? "";
      else if (type === "b") value = stored && String(stored === "1");
      else if (type === "n" && stored === "") value = hasFormula ? "#N/A" : "";
      else if (type === "n") value = (styles[Number(style ?? 0)] ?? String)(withoutNoise(stored));
      if (value === "") return;
      if (type === "n") row.numeric.push(place);
      setCell(row, place, value);
    }

    const listener: Listener = {
      text: text.text,
      open(tag, attributes) {
        text.open(tag);
        if (tag === "f") hasFormula = true;
        if (tag === "c") {
          cell = attributes;
          place = attributes.r ? placeOf(attributes.r) : place + 1;
          hasFormula = false;
        } else if (tag === "row") {
          row = { number: Number(attributes.r ?? row.number + 1), cells: [], numeric: [] };
          place = -1;
        }
      },
      close(tag) {
        text.close(tag);
        if (tag === "c") endCell();
        if (tag === "row") rows.push(fillDown(row));
      },
    };
    for await (const _ of parts.walk(name, listener)) yield rows.splice(0);
  };
}

/** A spreadsheet shows 15 digits, and stores 0.3 as 0.30000000000000004. */
function withoutNoise(stored: string): string {
  const isClean = /^-?\d+$/.test(stored) || (stored.length <= 15 && !/e/i.test(stored));
  return isClean || !Number.isFinite(Number(stored)) ? stored : new Decimal(Number(stored).toPrecision(15)).toFixed();
}

/** They are listed after the rows, so they are looked for first. */
async function mergesOf(parts: Parts, name: string): Promise<Merges> {
  const merges: Merges = new Map();
  let rest = "";
  for await (const piece of parts.textOf(name)) {
    const text = rest + piece;
    const end = text.lastIndexOf(">") + 1;
    const found = text.slice(0, end).matchAll(/mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g);
    for (const [, column = "", first, last] of found) {
      const range = { place: placeOf(column), lastRow: Number(last) };
      if (first !== last) merges.set(Number(first), [...(merges.get(Number(first)) ?? []), range]);
    }
    rest = text.slice(end).slice(-200);
  }
  return merges;
}

/** A label merged over several rows holds for each. A figure does not, or sums would count it again. */
function filler(merges: Merges): (row: Row) => Row {
  let open: { place: number; lastRow: number; value: string }[] = [];
  return (row) => {
    if (open.length > 0) open = open.filter(({ lastRow }) => lastRow >= row.number);
    if (row.cells.length > 0) for (const { place, value } of open) setCell(row, place, value);
    for (const range of merges.get(row.number) ?? []) {
      const value = row.cells[range.place] ?? "";
      const isFigure = range.place > 0 && row.numeric?.includes(range.place) && shapeOf(value) === "number";
      if (!isFigure) open.push({ ...range, value });
    }
    return row;
  };
}

function setCell({ cells }: Row, place: number, value: string): void {
  while (cells.length < place) cells.push("");
  cells[place] = value;
}

function placeOf(reference: string): number {
  const letters = /^[A-Z]{1,3}/.exec(reference)?.[0] ?? "A";
  return [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}
