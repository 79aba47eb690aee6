import type { ColumnChoice } from "./inputs";

// Only types, so that neither the browser nor the reading process loads the schemas.
export type { Choices, ColumnChoice, Notes, TableChoice } from "./inputs";

export const columnTypes = [
  "text",
  "bigint",
  "numeric",
  "boolean",
  "date",
  "timestamp",
  "timestamptz",
  "time",
] as const;
export type ColumnType = (typeof columnTypes)[number];

export const numberFormats = ["decimal-point", "decimal-comma"] as const;
export const dateFormats = ["day-first", "month-first", "year-first", "serial"] as const;
export type Format = (typeof numberFormats | typeof dateFormats)[number] | "boolean" | "time";

export type Sighting = { row: number; text: string };

export type FileColumn = {
  /** The name that its header gives, by which it is known from one upload to the next. */
  key: string;
  header: string;
  name: string;
  type: ColumnType;
  format?: Format;
  /** The unit that the file gives. */
  writtenUnit?: string;
  /** The unit and the definition that the uploader gave. */
  unit?: string;
  definition?: string;
  choice?: ColumnChoice;
  /** How many marks such as "n/a" became NULL. */
  emptied?: number;
  /** The value that kept a column of numbers or dates as text. */
  stray?: Sighting;
  /** A value that can be read in each of these formats. Nothing is imported until one is chosen. */
  question?: Sighting & { formats: Format[] };
};

export type LeftOut = Sighting & { reason: "title" | "units" | "total" | "note" | "header" };

export type FileTable = {
  sheet: string;
  columns: FileColumn[];
  rowCount: number;
  headerRow: number;
  /** The first of the rows that are not in the table, empty ones aside. */
  leftOut: LeftOut[];
  leftOutCount: number;
  /** The first of the rows that were kept though they look like totals, or have too few fields. */
  doubts: (Sighting & { reason: "total" | "short" })[];
  keepTotals?: boolean;
  primaryKey?: string[];
  foreignKeys?: { columns: string[]; sheet: string; references: string[] }[];
};

export type PreviewedTable = FileTable & { rows: (string | null)[][] };
export type StoredTable = FileTable & { source: string; schema: string; table: string; definition?: string };
export type Preview = { name: string; replaces: boolean; tables: PreviewedTable[] };
export type DataFile = { name: string; owner: string; bytes: number; uploadedAt: string; tables: StoredTable[] };
export type ListedFile = DataFile & { isOwn: boolean };

/** Keys come from files, so one may be "constructor". */
export function entryOf<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
