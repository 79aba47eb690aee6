import type { AuditEvent, Details } from "./event";

export type Read = { table: string; columns: string[] };

/** What the dashboard makes of an event's details, whose shape differs by kind. */
export type Facts = {
  sources: string[];
  skills: string[];
  reads: Read[];
  /** The columns among them that gave only their mask, as `schema.table.column`. */
  masked: string[];
  /** Why it was refused, if it was. */
  rule?: string;
  durationMs?: number;
  /** A model call's own, or the sum of a question's. */
  tokens: number;
  cost: number;
};

export function factsOf(event: AuditEvent): Facts {
  const usage = (event.kind === "question" ? (event.usage ?? {}) : event) as Details;
  return {
    sources: textsOf([event.source, ...listOf(event.sources)]),
    skills: textsOf([event.skill, ...listOf(event.skills).map((skill) => (skill as Details | null)?.name)]),
    reads: listOf(event.reads).flatMap(readOf),
    masked: textsOf(listOf(event.masked)),
    rule: event.outcome === "refused" ? ruleOf(event) : undefined,
    durationMs: amountOf(event.durationMs),
    tokens: (amountOf(usage.promptTokens) ?? 0) + (amountOf(usage.completionTokens) ?? 0),
    cost: amountOf(event.cost) ?? 0,
  };
}

/** The distinct texts among the values. */
export function textsOf(values: unknown[]): string[] {
  return [...new Set(values.filter((value): value is string => typeof value === "string" && value !== ""))];
}

function ruleOf(event: AuditEvent): string {
  if (typeof event.rule === "string") return event.rule;
  if (event.action === "sign-in") return "sign-in";
  if (event.needed || event.error === "forbidden") return "permission";
  if (event.error === "rate_limited") return "rate-limit";
  // Every other refusal of a query comes before its intent is recorded.
  return event.kind === "query" && event.error === "refused" ? "cost" : "other";
}

function readOf(value: unknown): Read[] {
  const { table, columns } = (value ?? {}) as Details;
  return typeof table === "string" ? [{ table, columns: textsOf(listOf(columns)) }] : [];
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A model's endpoint may report any count at all, and one absurd figure must not overflow the sums. */
function amountOf(value: unknown): number | undefined {
  return typeof value === "number" && value >= 0 && value < 1e9 ? value : undefined;
}
