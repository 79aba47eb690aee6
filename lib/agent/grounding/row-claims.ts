import type { RowName, Span } from "./row-names";

/** A figure of a sentence, with the rows that hold it. */
export type RowFigure = Span & { rows: Set<number> };

const turnsElsewhere =
  /against|\bvs\b|versus|than|compared|\bfrom\b|\bto\b|out of|while|whereas|then|other|比|而|从|到|至|其/i;

/**
 * Whether each figure belongs to the row that the sentence names for it. A sentence that begins with a name is read as
 * "North has 260, South 310", and one that begins with a figure as "260 for North, 310 for South".
 */
export function keepsToRows(sentence: string, names: RowName[], figures: RowFigure[]): boolean {
  const pairs = figures.map((figure, place) => ({ figure, name: nameAfter(sentence, names, figures, place) }));
  const narrowed = pairs.map(({ figure, name }) => ({
    ...figure,
    rows: new Set([...figure.rows].filter((row) => !name || name.rows.has(row))),
  }));
  if (narrowed.some(({ rows }) => rows.size === 0)) return false;
  const loose = names.filter((name) => !pairs.some((pair) => pair.name === name));
  const parts: (RowName | RowFigure)[] = [...loose, ...narrowed].sort((a, b) => a.start - b.start);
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

/** "50 laptops" and "260 in the North" name a figure's row outright, unless it ends a list of figures. */
function nameAfter(sentence: string, names: RowName[], figures: RowFigure[], place: number): RowName | undefined {
  const [previous, figure, next] = [place - 1, place, place + 1].map((index) => figures[index]);
  const name = figure && names.find(({ start }) => start >= figure.end);
  if (!figure || !name || names.some((other) => other !== name && other.start === name.start)) return undefined;
  const isListed = previous && /^\W*(and\W*)?$/.test(sentence.slice(previous.end, figure.start));
  const leadsToNext = next && /^[\s*:$]*$/.test(sentence.slice(name.end, next.start));
  const follows = /^\** (?:(?:[a-z]+ )?(?:for|in) (?:the )?)?\**$/i.test(sentence.slice(figure.end, name.start));
  return follows && !isListed && !leadsToNext ? name : undefined;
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
