/** `timed` counts the questions whose time `durationMs` sums. */
export const measures = [
  "questions",
  "queries",
  "refusals",
  "failures",
  "timed",
  "durationMs",
  "tokens",
  "cost",
] as const;

export const breakdowns = ["role", "user", "skill", "source", "table", "rule"] as const;

export type Sums = Record<(typeof measures)[number], number>;
export type Breakdown = (typeof breakdowns)[number];

export const hourMs = 3_600_000;
export const dayMs = 24 * hourMs;

export function noSums(): Sums {
  return { questions: 0, queries: 0, refusals: 0, failures: 0, timed: 0, durationMs: 0, tokens: 0, cost: 0 };
}

export function isNothing(sums: Sums): boolean {
  return measures.every((measure) => sums[measure] === 0);
}

export function floorTo(time: number, step: number): number {
  return Math.floor(time / step) * step;
}

export function ceilTo(time: number, step: number): number {
  return Math.ceil(time / step) * step;
}
