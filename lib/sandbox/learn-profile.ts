import { config } from "@/lib/config";
import type { Column, Dialect, Table } from "@/lib/sources/catalog";
import { quoteName } from "@/lib/sql/quote";
import { quotePath } from "@/lib/sql/quote-path";
import type { Opening } from "./grants";
import { type Errand, tryQuery } from "./probe";

export type ColumnProfile = {
  /** The distinct short values of a text or enum column, the most frequent first. */
  values: string[];
  /** Whether `values` is all that the column holds. */
  complete: boolean;
  /** Whether the sample repeats a few values, as a status or a region does. */
  isCategory: boolean;
  /** The column's cells in the sample rows. */
  examples: string[];
  /** A JSON column's usual keys. */
  keys: string[];
};

/** By column name. */
export type Profile = Map<string, ColumnProfile>;

const limits = { maxRows: 5000, maxBytes: 4_000_000, timeoutMs: 2000 };
const longestValue = 100;
const mostValues = 2000;
const mostCategories = 20;

/** Reads a few thousand rows, never a whole large table, and sums up what each column holds. */
export async function learnProfile(errand: Errand, opening: Opening, table: Table): Promise<Profile | undefined> {
  const { dialect } = opening.grant;
  const columns = table.columns.filter((column) => column.kind !== "binary");
  if (columns.length === 0) return new Map();
  const path = quotePath(table, dialect);
  const select = `SELECT ${columns.map((column) => shortened(column, dialect)).join(", ")} FROM ${path}`;
  const head = await tryQuery(errand, opening, { sql: select, purpose: "values", limits });
  if (!head) return undefined;
  const rows = [...head.rows];
  for (const elsewhere of head.truncated ? furtherRows(table, dialect) : []) {
    const more = await tryQuery(errand, opening, { sql: `${select} ${elsewhere}`, purpose: "values", limits });
    rows.push(...(more?.rows ?? []));
  }
  const cellsOf = (index: number): string[] => rows.flatMap((row) => row[index] ?? []);
  return new Map(columns.map((column, index) => [column.name, summarise(column, cellsOf(index), !head.truncated)]));
}

function shortened({ name, kind }: Column, dialect: Dialect): string {
  const quoted = quoteName(name, dialect);
  if (!["text", "json", "array", "other"].includes(kind)) return quoted;
  const length = kind === "json" ? 2000 : Math.max(longestValue, config().sampleLength) + 1;
  return `left(${dialect === "postgres" ? `${quoted}::text` : `CAST(${quoted} AS CHAR)`}, ${length})`;
}

/** A table's first rows are its oldest and often alike, so further looks go to its end, and to pages all over it. */
function furtherRows({ primaryKey, estimatedRows, kind }: Table, dialect: Dialect): string[] {
  const newestFirst = primaryKey.map((name) => `${quoteName(name, dialect)} DESC`);
  const end = newestFirst.length > 0 ? [`ORDER BY ${newestFirst.join(", ")} LIMIT 1000`] : [];
  if (dialect !== "postgres" || !estimatedRows || kind === "view" || kind === "foreign") return end;
  const percent = Math.min(100, (80 * limits.maxRows) / estimatedRows);
  return [...end, `TABLESAMPLE SYSTEM (${percent.toFixed(6)})`];
}

function summarise({ kind }: Column, cells: string[], isWholeTable: boolean): ColumnProfile {
  const { sampleRows, sampleLength } = config();
  const distinct = kind === "text" || kind === "enum" ? byFrequency(cells) : [];
  const values = distinct.filter((value) => value.length <= longestValue).slice(0, mostValues);
  const isAllKept = values.length > 0 && values.length === distinct.length;
  return {
    values,
    complete: isWholeTable && isAllKept,
    isCategory: isAllKept && values.length <= mostCategories && values.length < cells.length,
    examples: cells.slice(0, sampleRows).map((cell) => cut(cell, sampleLength)),
    keys: kind === "json" ? byFrequency(cells.slice(0, 500).flatMap(keysOf)).slice(0, mostCategories) : [],
  };
}

function byFrequency(texts: string[]): string[] {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([text]) => text);
}

function keysOf(json: string): string[] {
  try {
    return json.startsWith("{") ? Object.keys(JSON.parse(json)) : [];
  } catch {
    // A long document was cut short.
    return [];
  }
}

function cut(text: string, length: number): string {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length).join("")}…` : text;
}
