import type { Score } from "@/lib/evals/score";
import type { Tally } from "./recording-proxy";

/** `secondsToResult` is there only if a query ran and every model call was live. */
export type Line = Tally &
  Pick<Score, "verdict" | "sql"> & { id: string; system: string; isAnswerable: boolean; secondsToResult?: number };

/** A row for each system, and each one's paired difference from the first with its 95% interval. */
export function printReport(lines: Line[]): void {
  const systems = [...new Set(lines.map(({ system }) => system))];
  const of = (system: string, isAnswerable = true): Line[] =>
    lines.filter((line) => line.system === system && line.isAnswerable === isAnswerable && line.verdict !== "unscored");
  const ours = of(systems[0] ?? "");
  const rows = systems.map((system) => {
    const own = of(system);
    const count = (verdict: string): number => own.filter((line) => line.verdict === verdict).length;
    const lead = (verdict: string): string =>
      interval(
        own.map((line, place) => 100 * (Number(ours[place]?.verdict === verdict) - Number(line.verdict === verdict))),
      );
    const times = own.flatMap((line) => line.secondsToResult ?? []).sort((a, b) => a - b);
    const unanswerable = of(system, false);
    return [
      system,
      {
        right: `${count("right")} of ${own.length}`,
        wrong: count("wrong"),
        "no answer": count("declined") + count("failed"),
        "right, points ahead": lead("right"),
        "wrong, points ahead": lead("wrong"),
        calls: Number(mean(own.map((line) => line.modelCalls)).toFixed(2)),
        "prompt tokens": Math.round(mean(own.map((line) => line.promptTokens))),
        "median s to result": times.length > 0 ? `${times[times.length >> 1]?.toFixed(1)} (of ${times.length})` : "",
        "unanswerable: held back / answered": `${unanswerable.filter((line) => line.verdict === "right").length} / ${unanswerable.filter((line) => line.verdict === "wrong").length} of ${unanswerable.length}`,
      },
    ];
  });
  console.table(Object.fromEntries(rows));
}

function interval(differences: number[]): string {
  const centre = mean(differences);
  const variance = differences.reduce((sum, value) => sum + (value - centre) ** 2, 0) / (differences.length - 1);
  return `${centre.toFixed(1)} ± ${(1.96 * Math.sqrt(variance / differences.length)).toFixed(1)}`;
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
