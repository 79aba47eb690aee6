/** A value without its type: 5 and 5.00 are one, and so are a date and its midnight. */
export type Cell = null | { text: string; number?: number; isWhole?: boolean };

const numeral = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const midnight = /^(\d{4}-\d\d-\d\d) 00:00:00(\.0+)?([+-]\d\d(:\d\d)?)?$/;
const [relativeTolerance, absoluteTolerance] = [1e-5, 1e-8];

export function cellOf(value: string | null): Cell {
  if (value === null) return null;
  if (!numeral.test(value)) return { text: value.replace(midnight, "$1") };
  const text = value.replace(/\.0+$/, "").replace(/^-0$/, "0");
  return { text, number: Number(value), isWhole: /^-?\d+$/.test(text) };
}

/** Whole numbers must agree in every digit. Others may differ as floating-point sums do. */
export function compareCells(a: Cell, b: Cell): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  if (a.text === b.text) return 0;
  const byText = a.text < b.text ? -1 : 1;
  if (a.number === undefined || b.number === undefined) {
    return Number(a.number === undefined) - Number(b.number === undefined) || byText;
  }
  const gap = a.number - b.number;
  const tolerance = absoluteTolerance + relativeTolerance * Math.min(Math.abs(a.number), Math.abs(b.number));
  if (!(a.isWhole && b.isWhole) && Math.abs(gap) <= tolerance) return 0;
  return gap || byText;
}

export function compareRows(a: Cell[], b: Cell[]): number {
  for (const [at, cell] of a.entries()) {
    const order = compareCells(cell, b[at] ?? null);
    if (order !== 0) return order;
  }
  return 0;
}
