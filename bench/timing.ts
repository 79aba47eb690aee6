export { median } from "@/lib/evals/median";

/** How many milliseconds the work takes. */
export async function timed(work: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** The milliseconds of each of several runs, made one after another. */
export async function timedRuns(runs: number, work: () => unknown): Promise<number[]> {
  const times: number[] = [];
  while (times.length < runs) times.push(await timed(work));
  return times;
}

/** The smallest value that this share of them does not exceed. */
export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

/** As a number, since `console.table` puts quotes around a text. */
export function rounded(value: number, decimals = 0): number {
  return Number(value.toFixed(decimals));
}
