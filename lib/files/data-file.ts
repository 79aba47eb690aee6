import { z } from "zod";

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

const plainText = (most: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(most)
    .regex(/^[^\0]*$/, "may not contain NUL");

export const fileNameSchema = plainText(200)
  .min(1)
  .regex(/^[^/\\\p{Cc}]*$/u, "may not contain a slash or a control character");

const columnChoiceSchema = z.strictObject({
  name: plainText(63).optional(),
  type: z.enum([...columnTypes, "auto"]).optional(),
  /** Settles values that can be read in two ways. Values that can be read in only one are read in that. */
  format: z.enum([...numberFormats, ...dateFormats, "auto"]).optional(),
});

const tableChoiceSchema = z.strictObject({
  /** 0 if there is none. */
  headerRow: z.int().min(0).max(1000).optional(),
  keepTotals: z.boolean().optional(),
  /** By the columns' keys. */
  columns: z.record(z.string(), columnChoiceSchema).optional(),
});

/** What the uploader says in place of what would be worked out. */
export const choicesSchema = z.strictObject({
  dates: z.enum(dateFormats).optional(),
  numbers: z.enum(numberFormats).optional(),
  encoding: plainText(30).optional(),
  separator: z
    .string()
    .regex(/^[^"\r\n]$/, "must be one character")
    .optional(),
  /** By the sheets' names, which is "" in a CSV file. In a query string it is JSON. */
  tables: z.preprocess(fromJson, z.record(z.string(), tableChoiceSchema)).optional(),
});

const definition = plainText(300).optional();

/** By the names of tables and columns. An empty text removes a note. */
export const notesSchema = z.record(
  z.string(),
  z.strictObject({
    definition,
    columns: z.record(z.string(), z.strictObject({ unit: plainText(40).optional(), definition })).optional(),
  }),
);

export type ColumnChoice = z.infer<typeof columnChoiceSchema>;
export type TableChoice = z.infer<typeof tableChoiceSchema>;
export type Choices = z.infer<typeof choicesSchema>;
export type Notes = z.infer<typeof notesSchema>;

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

/** What is not JSON stays a text, which the schema then refuses. */
function fromJson(text: unknown): unknown {
  try {
    return typeof text === "string" ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}
