import type { Dialect, Table } from "@/lib/sources/catalog";
import { parametersOf } from "./parameters";
import { loadFrontEnd } from "./validator/front-end";
import { compileFilter } from "./validator/policy/filter";
import { attempt } from "./validator/refusal";

export type FilterCheck = { ok: true; columns: string[] } | { ok: false; message: string };

/** Whether a filter is one predicate over its own table, and which columns it reads. The message is for an admin. */
export async function checkRowFilter(filter: string, table: Table, dialect: Dialect): Promise<FilterCheck> {
  const frontEnd = await loadFrontEnd(dialect);
  const examples = Object.fromEntries((await attributesOf(filter, dialect)).map((name) => [name, "0"]));
  const result = attempt(() => compileFilter(filter, table, dialect, examples, frontEnd));
  if (result.ok) return { ok: true, columns: result.columns };
  return { ok: false, message: [result.refusal.message, result.refusal.hint].filter(Boolean).join(" ") };
}

/** The attributes that a filter names. */
export function attributesOf(filter: string, dialect: Dialect): Promise<string[]> {
  return parametersOf(filter, dialect);
}
