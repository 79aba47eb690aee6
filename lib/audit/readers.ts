import { z } from "zod";
import { storePool } from "@/lib/store/store";
import { conditionsOf, eventFilterSchema } from "./event-filter";
import { tagOf } from "./projection/event-row";
import { catchUp } from "./projection/project";

export const readersFilterSchema = eventFilterSchema
  .pick({ from: true, to: true, source: true })
  .extend({ reads: z.string().trim().min(1).max(1000) });

export type Reader = {
  user: string;
  role: string;
  queries: number;
  /** Askwarden's own small queries in that person's name. */
  lookups: number;
  exports: number;
  /** Those of any kind that got only the column's mask. The other counts leave them out. */
  masked: number;
  last: string;
};

/**
 * Who read a table or a column, the latest first, then who got only its mask.
 * A query with no outcome counts: it may have returned rows.
 */
export async function readersOf(filter: z.infer<typeof readersFilterSchema>): Promise<Reader[]> {
  await catchUp();
  const { where, values } = conditionsOf(filter);
  const isMasked = `$${values.push(tagOf("masked", filter.reads))} = ANY (tags)`;
  const sql = `
    SELECT "user", role, max(at) AS last,
      count(*) FILTER (WHERE kind = 'query' AND NOT routine AND NOT ${isMasked})::int AS queries,
      count(*) FILTER (WHERE routine AND NOT ${isMasked})::int AS lookups,
      count(*) FILTER (WHERE kind = 'export' AND NOT ${isMasked})::int AS exports,
      count(*) FILTER (WHERE ${isMasked})::int AS masked
    FROM audit_events WHERE ${where} AND outcome IN ('ok', 'started')
    GROUP BY "user", role ORDER BY bool_and(${isMasked}), last DESC`;
  return (await storePool().query(sql, values)).rows.map((row) => ({ ...row, last: row.last.toISOString() }));
}
