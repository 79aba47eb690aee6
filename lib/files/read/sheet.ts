import type { FileTable, Format } from "../data-file";

export type Row = {
  /** As a spreadsheet would number it. */
  number: number;
  cells: string[];
  /** The places of cells that the file stores as numbers, so that their point is a decimal point. */
  numeric?: number[];
  /** The places of cells that hold an empty text, as opposed to nothing. */
  emptyTexts?: number[];
};

/** One table's worth of a file. It can be read any number of times. */
export type Sheet = Pick<FileTable, "primaryKey" | "foreignKeys"> & {
  name: string;
  rows(): AsyncIterable<Row[]> | Iterable<Row[]>;
  /** A database names its columns, and all its rows are data. */
  columns?: string[];
  /** Set if fields are told apart by a separator, so that a stray one shifts the rest of its row. */
  separator?: string;
};

/** What a cell would mean in each format that it fits, as PostgreSQL reads it. */
export type Readings = { [format in Format]?: string } & { unit?: string };

export function tidyCell(cell: string): string {
  if (isTidy(cell)) return cell.trim();
  const text = cell
    .replaceAll("\0", "")
    .replace(/[\u00a0\u202f]/g, " ")
    .normalize()
    .trim();
  // A formula is how exports keep a spreadsheet from dropping leading zeros.
  return text.replace(/^="([^"]*)"$/, "$1");
}

/** Whether the cells in this text need only be trimmed. */
export function isTidy(text: string): boolean {
  return !/[\0\u00a0\u202f=]/.test(text) && text.normalize() === text;
}

export function filledIn({ cells }: Row): number {
  let count = 0;
  for (const cell of cells) if (cell !== "") count++;
  return count;
}

export function textOf({ cells }: Row): string {
  return cells.filter(Boolean).join(" | ").slice(0, 200).toWellFormed();
}
