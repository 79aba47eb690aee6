import type { Query, Select } from "../query";
import { integer, selectOf } from "./build";
import type { CheckContext } from "./context";
import { printQuery } from "./print-query";

/** A probe's rows, or undefined if it could not be written or run. */
export async function probe(query: Query, context: CheckContext): Promise<(string | null)[][] | undefined> {
  const sql = printQuery(query, context.grant.dialect);
  return sql === undefined ? undefined : context.probe(sql);
}

/** Whether a query with these clauses gives any row; undefined if that could not be learnt. */
export async function hasRow(parts: Partial<Select>, context: CheckContext): Promise<boolean | undefined> {
  const rows = await probe(firstRow(parts), context);
  return rows && rows.length > 0;
}

export function firstRow(parts: Partial<Select>): Select {
  return selectOf([integer(1)], { ...parts, limit: integer(1) });
}
