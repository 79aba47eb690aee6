import type { AuditEvent } from "../event";
import { type Facts, factsOf, textsOf } from "../facts";
import { type Breakdown, floorTo, hourMs, isNothing, measures, noSums, type Sums } from "../measures";
import { storableName } from "../storable";

/** The keys of the two time facets are the steps of a histogram. */
export type Facet = Breakdown | "all" | "question-time" | "query-time";
export type Rollup = Sums & { facet: Facet; hours: number; start: number; key: string };
export type Tally = Map<string, Rollup>;

type Share = [facet: Facet, key: string, sums: Sums];

/** Cost is summed in billionths. */
export const costParts = 1e9;
/** Each step of a histogram is this much longer than the last, so a percentile is right to within 5%. */
export const timeStep = 1.1;

// Beyond this, a few calls would add up to more than a number holds exactly.
const highestCost = 10_000;

/** Adds an event to the sums of its hour and its day, or takes it away from them. */
export function count(tally: Tally, event: AuditEvent, sign: 1 | -1): void {
  const time = Date.parse(event.at);
  for (const [facet, name, sums] of sharesOf(event)) {
    if (isNothing(sums)) continue;
    for (const hours of [1, 24]) {
      const place = { facet, hours, start: floorTo(time, hours * hourMs), key: storableName(name) };
      const id = idOf(place);
      const rollup = tally.get(id) ?? { ...place, ...noSums() };
      for (const measure of measures) rollup[measure] += sign * sums[measure];
      tally.set(id, rollup);
    }
  }
}

export function idOf({ facet, hours, start, key }: Omit<Rollup, keyof Sums>): string {
  return `${facet} ${hours} ${start} ${key}`;
}

function sharesOf(event: AuditEvent): Share[] {
  const facts = factsOf(event);
  const sums = sumsOf(event, facts);
  // Only a question knows its skills and sources, but for the other facets its model calls count for themselves.
  const direct = event.kind === "model" ? sums : { ...sums, tokens: 0, cost: 0 };
  const tables = event.kind === "query" ? textsOf(facts.reads.map(({ table }) => `${event.source}/${table}`)) : [];
  const each = (facet: Facet, keys: string[], shared: Sums): Share[] => keys.map((key) => [facet, key, shared]);
  return [
    ["all", "", direct],
    ["role", event.role, direct],
    ["user", event.user, direct],
    ...each("skill", facts.skills, sums),
    ...each("source", facts.sources, sums),
    ...each("table", tables, direct),
    ...each("rule", textsOf([facts.rule]), direct),
    ...timeShares(event, facts),
  ];
}

function sumsOf({ kind, outcome, routine, confirmed }: AuditEvent, { durationMs, tokens, cost }: Facts): Sums {
  const spent = { tokens: Math.round(tokens), cost: Math.round(Math.min(cost, highestCost) * costParts) };
  if (routine) return { ...noSums(), ...spent };
  const isTimed = kind === "question" && durationMs !== undefined;
  return {
    // Confirming or declining a step is an event of its own, but no new question.
    questions: Number(kind === "question" && confirmed === undefined),
    queries: Number(kind === "query"),
    refusals: Number(outcome === "refused"),
    failures: Number(outcome === "failed"),
    timed: Number(isTimed),
    durationMs: isTimed ? Math.round(durationMs) : 0,
    ...spent,
  };
}

function timeShares({ kind, routine }: AuditEvent, { durationMs }: Facts): Share[] {
  if (routine || durationMs === undefined || (kind !== "question" && kind !== "query")) return [];
  const step = Math.round(Math.log(Math.max(durationMs, 1)) / Math.log(timeStep));
  return [[`${kind}-time`, String(step), { ...noSums(), timed: 1 }]];
}
