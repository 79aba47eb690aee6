export type Row = { start: number; cells: string[]; isQuoted: boolean };

/** `start` is the part's place in the passage. */
export type Part = { start: number } & ({ rows: Row[] } | { before: string; quoted: string; after: string });

const tables = /(?:^\|.*\|[ \t]*(?:\n|$)){2,}/gm;
const rule = /^[\s|:-]*---[\s|:-]*$/;

/** A passage as runs of text and tables, with the first place where the quote occurs set apart. */
export function partsOf(text: string, quote = ""): Part[] {
  const from = quote ? text.indexOf(quote) : -1;
  const to = from < 0 ? -1 : from + quote.length;
  const parts: Part[] = [];
  let start = 0;
  const addText = (end: number): void => {
    const run = text.slice(start, end);
    const first = end - run.trimStart().length;
    const last = first + run.trim().length;
    const [left, right] = [from, to].map((place) => Math.min(Math.max(place, first), last));
    if (first === last) return;
    parts.push({
      start,
      before: text.slice(first, left),
      quoted: text.slice(left, right),
      after: text.slice(right, last),
    });
  };
  for (const table of text.matchAll(tables)) {
    addText(table.index);
    const lines = [...table[0].matchAll(/.+/g)].filter(([line]) => !rule.test(line));
    const rows = lines.map(({ 0: line, index }) => {
      const lineStart = table.index + index;
      return { start: lineStart, cells: cellsOf(line), isQuoted: lineStart < to && lineStart + line.length > from };
    });
    parts.push({ start: table.index, rows });
    start = table.index + table[0].length;
  }
  addText(text.length);
  return parts;
}

function cellsOf(line: string): string[] {
  const cells = line.trim().slice(1, -1);
  return cells.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
}
