import { z } from "zod";
import { parseJson } from "@/lib/json";
import { columnTypes, dateFormats, numberFormats } from "./data-file";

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

/** What is not JSON stays a text, which the schema then refuses. */
function fromJson(text: unknown): unknown {
  return typeof text === "string" ? (parseJson(text) ?? text) : text;
}
