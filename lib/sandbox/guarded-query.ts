import type { Actor } from "@/lib/access/actor";
import { maskedAmong } from "@/lib/access/grant";
import type { Details } from "@/lib/audit/event";
import { audited, type Entry, record } from "@/lib/audit/record";
import { AppError, isAppError } from "@/lib/errors";
import { estimateCost, execute } from "@/lib/sources/execute";
import { type Verdict, validate } from "@/lib/sql/validator/validate";
import { keyedDigest } from "@/lib/store/keys";
import { confirmViews } from "./confirm-views";
import type { Opening } from "./grants";
import { presentFailure } from "./present-failure";
import type { Result } from "./result";

export type QueryCall = {
  actor: Actor;
  source: string;
  sql: string;
  /** Why it runs, for the log: "sql", "agent", "verified", "probe", "values", "export" and the like. */
  purpose: string;
  runId?: string;
  signal?: AbortSignal;
  timeZone?: string;
  /** In place of the role's, for Askwarden's own small queries. */
  limits?: { maxRows: number; maxBytes: number; timeoutMs: number };
};

export type Validated = Extract<Verdict, { ok: true }>;
export type Rows = Pick<Result, "auditId" | "columns" | "rows" | "truncated">;

// Of a text too long to be validated, the log keeps the beginning.
const longestLoggedSql = 200_000;

/** Validates the text under the actor's grant. A refusal is recorded, then thrown. */
export async function validateCall(call: QueryCall, { grant }: Opening): Promise<Validated> {
  const verdict = await validate(call.sql, grant, { maxRows: (call.limits ?? call.actor.role).maxRows });
  return verdict.ok ? verdict : refuse(call, verdict.refusal);
}

export async function refuse(
  call: QueryCall,
  refusal: { rule: string; message: string; hint?: string },
  details: Details = {},
): Promise<never> {
  await record(entryOf(call, { ...details, rule: refusal.rule }), "refused");
  throw Object.assign(new AppError("refused", refusal.message, refusal.hint), { rule: refusal.rule });
}

/** The one place where a source's rows are read: after validation, and after the intent is on record. */
export function executeCall(
  call: QueryCall,
  { source, grant }: Opening,
  validated: Validated,
  details: Details = {},
): Promise<Rows> {
  const { actor, signal, timeZone } = call;
  const { maxRows, maxBytes, timeoutMs } = call.limits ?? actor.role;
  const options = { maxRows, maxBytes, timeoutMs, signal, timeZone, userId: actor.id };
  const { maxCost } = actor.role;
  async function run(auditId: string): Promise<Rows> {
    if (maxCost !== undefined && (await estimateCost(source, validated.sql, options)) > maxCost) {
      // The estimate stays unsaid: it is drawn from filtered rows too.
      const message = "The database estimates this query to cost more than your role allows.";
      throw new AppError("refused", message, "Narrow it with a condition, or join fewer tables.");
    }
    const tables = validated.reads.map(({ table }) => table);
    const confirm = (): Promise<void> => confirmViews(call, { source, grant }, tables);
    const rows = await execute(source, validated.sql, options).catch(async (error: unknown) => {
      // The database's error can quote a row.
      if (isAppError(error) && error.code === "query_failed") await confirm();
      throw error;
    });
    await confirm();
    return { auditId, ...rows };
  }
  const { sql: executedSql, reads } = validated;
  return audited(
    entryOf(call, { ...details, executedSql, reads, masked: maskedAmong(reads, grant) }),
    (auditId) => run(auditId).catch((error: unknown) => Promise.reject(presentFailure(error, actor, source))),
    ({ columns, rows, truncated }) => ({
      rowCount: rows.length,
      truncated,
      digest: keyedDigest(JSON.stringify([columns, rows])),
    }),
  );
}

function entryOf({ actor, source, sql, purpose, runId }: QueryCall, details: Details): Entry {
  const common = { source, purpose, sql: sql.slice(0, longestLoggedSql), policyVersion: actor.role.version };
  return { actor, kind: "query", runId, details: { ...common, ...details } };
}

/** The validator's or checker's rule by which a query was refused. */
export function ruleOf(error: AppError): string | undefined {
  return "rule" in error ? String(error.rule) : undefined;
}
