import type { Planned } from "./plan-columns";
import type { Readings, Row } from "./sheet";

/** By a cell's place, its readings, or undefined if it is stored as written. */
export type Observed = (Readings | undefined)[];

const special = /[\\\t\n\r]/;
const escapes: Record<string, string> = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r" };

/** A row in PostgreSQL's COPY format. */
export function copyLine(row: Row, readings: Observed, columns: Planned[]): string {
  let line = "";
  for (const column of columns) {
    const field = fieldOf(row, readings, column);
    if (column !== columns[0]) line += "\t";
    if (field === undefined) line += "\\N";
    else line += column.format ? field : escaped(field);
  }
  return `${line}\n`;
}

/** A cell as its column stores it, or undefined for NULL. */
export function fieldOf(
  { cells, emptyTexts }: Row,
  all: Observed,
  { place, format, type }: Planned,
): string | undefined {
  const cell = cells[place];
  if (!cell) return !format && emptyTexts?.includes(place) ? "" : undefined;
  const readings = all[place];
  const value = format && readings ? readings[format] : cell;
  if (type === "date") return value?.slice(0, 10);
  return type === "bigint" && readings ? value?.split(".")[0] : value;
}

function escaped(text: string): string {
  return special.test(text) ? text.replace(/[\\\t\n\r]/g, (mark) => escapes[mark] ?? "") : text;
}
