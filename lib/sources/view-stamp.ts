import { catalogTimeoutMs } from "./adapter";
import { adapters } from "./adapters";
import { poolOf } from "./loaded-sources";
import { type Limits, runOnPool } from "./run-on-pool";
import type { Source } from "./source";

/** A text that changes whenever a view of the source is made, dropped or redefined. It takes one small query. */
export async function viewStamp(source: Source, asker: Pick<Limits, "userId" | "signal">): Promise<string> {
  const { dialect, catalog } = source;
  const limits = { ...asker, maxRows: 1, maxBytes: 1000, timeoutMs: catalogTimeoutMs };
  const { rows } = await runOnPool(poolOf(source), { sql: adapters[dialect].viewStamp(catalog), catalog }, limits);
  return JSON.stringify([source.target, rows]);
}
