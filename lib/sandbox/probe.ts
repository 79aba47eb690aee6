import { LRUCache } from "lru-cache";
import { isAppError } from "@/lib/errors";
import { singleton } from "@/lib/singleton";
import type { Opening } from "./grants";
import { executeCall, type QueryCall, type Rows, validateCall } from "./guarded-query";

/** On whose behalf, and as part of what, Askwarden looks something up. */
export type Errand = Pick<QueryCall, "actor" | "runId" | "signal">;

const probeLimits = { maxRows: 200, maxBytes: 200_000, timeoutMs: 1500 };
const recent = singleton("probes", () => new LRUCache<string, Rows["rows"]>({ max: 2000, ttl: 10_000 }));

/** A small query of Askwarden's own, as the asker. Undefined if it was refused, failed or took too long. */
export async function probe(errand: Errand, opening: Opening, sql: string): Promise<Rows["rows"] | undefined> {
  const key = `${opening.grant.hash} ${sql}`;
  const rows =
    recent().get(key) ?? (await tryQuery(errand, opening, { sql, purpose: "probe", limits: probeLimits }))?.rows;
  if (rows && !recent().has(key)) recent().set(key, rows);
  return rows;
}

export async function tryQuery(
  { actor, runId, signal }: Errand,
  opening: Opening,
  query: Pick<QueryCall, "sql" | "purpose" | "limits">,
): Promise<Rows | undefined> {
  const call = { actor, runId, signal, source: opening.source.name, ...query };
  try {
    return await executeCall(call, opening, await validateCall(call, opening));
  } catch (error) {
    if (isAppError(error) && error.code !== "cancelled") return undefined;
    throw error;
  }
}
