import { isFiltered, maskedAmong } from "@/lib/access/grant";
import type { Details } from "@/lib/audit/event";
import { isAppError } from "@/lib/errors";
import { check } from "@/lib/sql/checker/check";
import type { CheckContext } from "@/lib/sql/checker/context";
import { outputTraits } from "@/lib/sql/output-traits";
import { type Opening, openingFor } from "./grants";
import { executeCall, type QueryCall, refuse, type Validated, validateCall } from "./guarded-query";
import { probe } from "./probe";
import type { Result } from "./result";
import { profileOf } from "./stored-values";
import { canRunIn, zoneCaveat } from "./time-zone";

export type Review = Pick<Result, "findings" | "reads" | "outputs">;

export type QueryRequest = QueryCall & {
  mustFilterOn?: CheckContext["mustFilterOn"];
  /** Sees the checker's findings first. If it gives an objection, the query is refused with it instead of run. */
  object?: (review: Review) => Promise<{ rule: string; message: string } | undefined>;
};

/** The one door: validates, checks, records and runs a query under the actor's policy of this moment. */
export async function runQuery(request: QueryRequest): Promise<Result> {
  const { opening, validated, review } = await admit(request);
  const startedAt = performance.now();
  const { timeZone } = request;
  const isZoneSetAside = timeZone !== undefined && !canRunIn(timeZone, opening, validated);
  const call = isZoneSetAside ? { ...request, timeZone: undefined } : request;
  const rows = await executeCall(call, opening, validated, detailsOf(review));
  return {
    ...rows,
    source: request.source,
    sql: request.sql,
    dialect: opening.grant.dialect,
    ...review,
    findings: isZoneSetAside ? [...review.findings, zoneCaveat(timeZone)] : review.findings,
    policy: appliedPolicy(request, opening, review.reads),
    durationMs: Math.round(performance.now() - startedAt),
  };
}

/** Validates and checks a query without running it. */
export async function reviewQuery(request: QueryRequest): Promise<Review> {
  return (await admit(request)).review;
}

async function admit(request: QueryRequest): Promise<{ opening: Opening; validated: Validated; review: Review }> {
  const opening = await open(request);
  const validated = await validateCall(request, opening);
  const review = await reviewOf(request, opening, validated);
  const objection = await request.object?.(review);
  if (objection) await refuse(request, objection, detailsOf(review));
  return { opening, validated, review };
}

/** A finding's message can quote stored values, so the log keeps only its rule. */
function detailsOf({ findings, reads }: Review): Details {
  return { findings: findings.map(({ rule, severity }) => ({ rule, severity })), reads };
}

async function open(request: QueryRequest): Promise<Opening> {
  try {
    return await openingFor(request.actor, request.source);
  } catch (error) {
    if (!isAppError(error) || error.code !== "refused") throw error;
    return refuse(request, { rule: "unknown-source", message: error.message });
  }
}

async function reviewOf(request: QueryRequest, opening: Opening, { query, reads }: Validated): Promise<Review> {
  const findings = await check(query, {
    grant: opening.grant,
    mustFilterOn: request.mustFilterOn ?? [],
    probe: (sql) => probe(request, opening, sql),
    storedValues: async (table, column) => (await profileOf(request, opening, table))?.get(column),
  });
  return { findings, reads, outputs: outputTraits(query) };
}

function appliedPolicy({ actor }: QueryRequest, { grant }: Opening, reads: Result["reads"]): Result["policy"] {
  const filtered = reads.flatMap(({ table }) => {
    const granted = grant.tables.get(table);
    return granted && isFiltered(granted) ? table : [];
  });
  return { role: actor.role.name, version: actor.role.version, filtered, masked: maskedAmong(reads, grant) };
}
