import { z } from "zod";
import { storePool } from "@/lib/store/store";
import { conditionsOf, eventFilterSchema } from "./event-filter";
import { catchUp } from "./projection/project";

export const readersFilterSchema = eventFilterSchema
  .pick({ from: true, to: true, source: true })
  .extend({ reads: z.string().trim().min(1).max(1000) });

/** `lookups` are Askwarden's own small queries in that person's name. */
export type Reader = { user: string; role: string; queries: number; lookups: number; exports: number; last: string };

/** Who read a table or a column, the latest first. A query with no outcome counts: it may have returned rows. */
export async function readersOf(filter: z.infer<typeof readersFilterSchema>): Promise<Reader[]> {
  await catchUp();
  const { where, values } = conditionsOf(filter);
  const sql = `
    SELECT "user", role, max(at) AS last,
      count(*) FILTER (WHERE kind = 'query' AND NOT routine)::int AS queries,
      count(*) FILTER (WHERE routine)::int AS lookups,
      count(*) FILTER (WHERE kind = 'export')::int AS exports
    FROM audit_events WHERE ${where} AND outcome IN ('ok', 'started')
    GROUP BY "user", role ORDER BY last DESC`;
  return (await storePool().query(sql, values)).rows.map((row) => ({ ...row, last: row.last.toISOString() }));
}
