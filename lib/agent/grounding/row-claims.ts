import type { Exhibit } from "./evidence";

export type Span = { start: number; end: number };
/** Words of a sentence that name rows: the text of one of their cells. */
export type RowName = Span & { column: number; rows: Set<number> };
/** A figure of a sentence, with the rows that hold it. */
export type RowFigure = Span & { rows: Set<number> };

const turnsElsewhere =
  /against|\bvs\b|versus|than|compared|\bfrom\b|\bto\b|out of|while|whereas|then|other|比|而|从|到|至|其/i;

export function rowNamesIn(sentence: string, { result }: Exhibit): RowName[] {
  const lowered = sentence.toLowerCase();
  const names = new Map<string, RowName[]>();
  result.rows.forEach((cells, row) => {
    cells.forEach((cell, column) => {
      if (cell === null || !isName(cell, column, cells.length)) return;
      const key = `${column} ${cell.toLowerCase()}`;
      const rows = new Set<number>();
      const places = names.get(key) ?? spansOf(cell.toLowerCase(), lowered).map((span) => ({ ...span, column, rows }));
      names.set(key, places);
      places[0]?.rows.add(row);
    });
  });
  const all = [...names.values()].flat();
  // "North" is not named by "North East".
  const isInside = (a: Span, b: Span): boolean =>
    b.start <= a.start && a.end <= b.end && b.end - b.start > a.end - a.start;
  return all.filter((name) => !all.some((other) => isInside(name, other))).sort((a, b) => a.start - b.start);
}

/**
 * Whether each figure belongs to the row that the sentence names for it. A sentence that begins with a name is read as
 * "North has 260, South 310", and one that begins with a figure as "260 for North, 310 for South".
 */
export function keepsToRows(sentence: string, names: RowName[], figures: RowFigure[]): boolean {
  const parts: (RowName | RowFigure)[] = [...names, ...figures].sort((a, b) => a.start - b.start);
  if (parts[0] && !("column" in parts[0])) parts.reverse();
  const claims: { names: RowName[]; figures: RowFigure[] }[] = [];
  for (const part of parts) {
    const open = claims.at(-1);
    if (!("column" in part)) open?.figures.push(part);
    else if (open?.figures.length === 0) open.names.push(part);
    else claims.push({ names: [part], figures: [] });
  }
  return claims.every((claim) => holds(sentence, claim.names, claim.figures));
}

function holds(sentence: string, names: RowName[], figures: RowFigure[]): boolean {
  const isList = names.length === figures.length && names.every((name) => name.column === names[0]?.column);
  if (isList) return figures.every((figure, place) => overlaps(figure.rows, names[place]?.rows));
  const rows = rowsNamed(names);
  for (const [place, figure] of figures.entries()) {
    const previous = figures[place - 1];
    const between =
      previous && sentence.slice(Math.min(previous.end, figure.end), Math.max(previous.start, figure.start));
    if (between && turnsElsewhere.test(between)) return true;
    if (!overlaps(figure.rows, rows)) return false;
  }
  return true;
}

/** Names from one column add rows, and names from different columns narrow them. */
function rowsNamed(names: RowName[]): Set<number> {
  const named = names.flatMap((name) => [...name.rows]);
  const fitsEveryColumn = (row: number): boolean =>
    names.every(({ column }) => names.some((name) => name.column === column && name.rows.has(row)));
  const narrowed = [...new Set(named)].filter(fitsEveryColumn);
  return new Set(narrowed.length > 0 ? narrowed : named);
}

function overlaps(rows: Set<number>, others: Set<number> | undefined): boolean {
  return [...rows].some((row) => others?.has(row));
}

function isName(cell: string, column: number, width: number): boolean {
  if (/^(19|20)\d\d$/.test(cell)) return column < width - 1;
  return cell.length >= 2 && cell.length <= 200 && /\p{L}|^\d{4}-\d\d/u.test(cell);
}

function spansOf(name: string, sentence: string): Span[] {
  const spans: Span[] = [];
  for (let start = sentence.indexOf(name); start >= 0; start = sentence.indexOf(name, start + name.length)) {
    const end = start + name.length;
    const joinsAWord = (inside: string | undefined, outside: string | undefined): boolean =>
      /^[a-z\d]{2}$/.test(`${inside}${outside ?? ""}`);
    if (!joinsAWord(name[0], sentence[start - 1]) && !joinsAWord(name.at(-1), sentence[end]))
      spans.push({ start, end });
  }
  return spans;
}
