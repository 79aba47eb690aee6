import type { Rows } from "./adapter";
import { adapters } from "./adapters";
import { poolOf } from "./loaded-sources";
import { type Limits, runOnPool } from "./run-on-pool";
import type { Source } from "./source";

/**
 * Runs a validated query, read-only. Only lib/sandbox may call this. It fails with `timeout`, `cancelled`,
 * `query_failed` or `unavailable`, none of which names a host or a login.
 */
export async function execute(source: Source, sql: string, limits: Limits): Promise<Rows> {
  return runOnPool(poolOf(source), { sql, catalog: source.catalog }, limits);
}

/** The planner's cost on PostgreSQL; on MySQL the rows that it expects to examine. EXPLAIN runs functions too. */
export async function estimateCost(source: Source, sql: string, limits: Limits): Promise<number> {
  const plan = adapters[source.dialect].explain(sql);
  return plan.cost(await execute(source, plan.sql, { ...limits, maxRows: plan.maxRows, maxBytes: 10_000_000 }));
}
