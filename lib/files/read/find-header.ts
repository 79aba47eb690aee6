import { unitPattern } from "./read-number";
import { type Shape, shapeOf } from "./shape-of";
import { filledIn, type Row } from "./sheet";

export type Header = {
  /** The row of the names, or 0. */
  row: number;
  labels: string[];
  units: string[];
  titles: Row[];
  unitsRow?: Row;
  /** The last row that is not data. */
  endsAt: number;
};

const mostLookedAt = 60;

/** Finds the column names among a sheet's first rows, with any titles above and units below. No row is empty. */
export function findHeader(head: Row[], chosen?: number): Header {
  const place = chosen === undefined ? likelyPlace(head.slice(0, mostLookedAt)) : placeOf(head, chosen);
  const [above, main, below] = [head[place - 1], head[place], head[place + 1]];
  if (!main) return { row: 0, labels: [], units: [], titles: [], endsAt: 0 };

  const hasLower = chosen === undefined && below && isLowerHalf(main, below, head[place + 2]);
  const hasUpper = !hasLower && above?.number === main.number - 1 && isUpperHalf(above, main);
  const [upper, lower] = hasLower ? [main, below] : [hasUpper ? above : undefined, main];
  const [next, ...data] = head.slice(head.indexOf(lower) + 1, place + mostLookedAt);
  const units = next && isUnits(next, data) ? next : undefined;
  return {
    row: lower.number,
    labels: upper ? joined(upper.cells, lower.cells) : lower.cells,
    units: units?.cells.map((cell) => cell.replace(/^[-–—/]$|^[([（]|[)\]）]$/g, "")) ?? [],
    titles: head.filter((row) => row.number < (upper ?? lower).number),
    unitsRow: units,
    endsAt: (units ?? lower).number,
  };
}

function placeOf(head: Row[], number: number): number {
  return number === 0 ? -1 : head.findIndex((row) => row.number >= number);
}

function likelyPlace(rows: Row[]): number {
  const counts = rows.map(filledIn);
  const width = Math.max(...counts);
  const firstData = rows.findIndex((row, place) => filledIn(row) > width / 2 && isData(row, rows.slice(place + 1)));
  // Among texts alone nothing tells a header from data, so only a half-empty row is passed over.
  if (firstData < 0) return rows.findIndex((row) => filledIn(row) > width / 2 || (width === 2 && row.cells[0] === ""));
  const most = Math.max(0, ...counts.slice(0, firstData));
  const fullest = rows.slice(0, firstData).filter((row) => filledIn(row) === most);
  const isFollowed = (row: Row): boolean => rows.some(({ number }) => number === row.number + 1);
  const best = fullest.find((row) => hasOnlyNames(row) && isFollowed(row)) ?? fullest.find(hasOnlyNames) ?? fullest[0];
  return !best || (most === 1 && width > 2) ? -1 : rows.indexOf(best);
}

/** Unlike "Exported: 5 March, 2026", which is as wide as a narrow table. */
function hasOnlyNames({ cells }: Row): boolean {
  return cells.every((cell) => cell === "" || (shapeOf(cell) === "label" && !/[:：]/.test(cell)));
}

/** Whether the row has a number or a date where those below have the same. Years above amounts are names. */
function isData({ cells }: Row, below: Row[]): boolean {
  const numbers = cells.filter((cell) => /^\d+$/.test(cell)).map(Number);
  const isSeries = numbers.length > 2 && numbers.every((number, place) => number === (numbers[0] ?? 0) + place);
  if (isSeries && shapeOf(cells[0]) !== "number") return false;
  return cells.some((cell, place) => {
    const shape = shapeOf(cell);
    if (shape === "label" || shape === "empty") return false;
    const usual = usualShape(below, place);
    return usual === shape || (usual === "empty" && shape !== "year") || (shape === "number" && usual === "year");
  });
}

export function usualShape(rows: Row[], place: number): Shape {
  const shapes = rows.map((row) => shapeOf(row.cells[place])).filter((shape) => shape !== "empty");
  const countOf = (shape: Shape): number => shapes.filter((other) => other === shape).length;
  return (["label", "number", "date", "year"] as const).reduce<Shape>(
    (best, shape) => (countOf(shape) > countOf(best) ? shape : best),
    "empty",
  );
}

/** Group names such as "2025, , 2026, " above "Q1, Q2, Q1, Q2", as opposed to a title or a note. */
function isUpperHalf(above: Row, main: Row): boolean {
  const isNote = above.cells.some((cell) => /[:：]/.test(cell)) || (filledIn(above) === 1 && above.cells[0] !== "");
  const names = main.cells.filter(Boolean);
  const fillsAGap = above.cells.some((cell, place) => cell !== "" && !main.cells[place]);
  return !isNote && (fillsAGap || new Set(names).size < names.length);
}

function isLowerHalf(main: Row, below: Row, next: Row | undefined): boolean {
  const namesAGap = (cell: string, place: number): boolean =>
    !main.cells[place] && shapeOf(cell) === "label" && ["number", "date"].includes(shapeOf(next?.cells[place]));
  return below.cells.every((cell) => ["label", "empty"].includes(shapeOf(cell))) && below.cells.some(namesAGap);
}

/** A group's name reaches to the next, and is added to names that would otherwise be the same. */
function joined(upper: string[], lower: string[]): string[] {
  let group = "";
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, place) => {
    const name = lower[place] ?? "";
    group = upper[place] || group;
    if (name === "") return upper[place] ?? "";
    return lower.indexOf(name) === lower.lastIndexOf(name) ? name : `${group} ${name}`.trim();
  });
}

function isUnits({ cells }: Row, data: Row[]): boolean {
  const filled = cells.flatMap((cell, place) => (shapeOf(cell) === "empty" ? [] : { cell, place }));
  const overNumbers = filled.filter(({ place }) => usualShape(data, place) === "number");
  const isUnit = (cell: string): boolean => unitPattern.test(cell.normalize("NFKC")) || /^[([（]\D+[)\]）]$/.test(cell);
  if (filled.length === 0) return data.length > 0 && cells.every((cell) => /^[-–—]*$/.test(cell));
  if (overNumbers.length === 0 || filled.some(({ cell }) => shapeOf(cell) !== "label")) return false;
  const hasOnlyShortWords = overNumbers.length === filled.length && filled.every(({ cell }) => cell.length <= 12);
  const hasNoName = cells.some((cell, place) => cell === "" && usualShape(data, place) === "label");
  return filled.every(({ cell }) => isUnit(cell)) || (hasOnlyShortWords && hasNoName);
}
