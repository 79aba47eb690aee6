import type { Score } from "@/lib/evals/score";
import { median, rounded } from "../timing";
import type { Tally } from "./recording-proxy";

/** The times are there only if every model call was live, and `secondsToResult` only if a query ran. */
export type Line = Tally &
  Pick<Score, "verdict" | "sql" | "note"> & {
    id: string;
    system: string;
    isAnswerable: boolean;
    status: string;
    seconds?: number;
    secondsToResult?: number;
  };

/** A row for each system; then each beside `reference`, on the questions that both were asked, with 95% intervals. */
export function printReport(all: Line[], reference = "askwarden"): void {
  const lines = all.filter(({ verdict }) => verdict !== "unscored");
  const systems = [...new Set(lines.map(({ system }) => system))];
  const of = (system: string, isAnswerable = true): Line[] =>
    lines.filter((line) => line.system === system && line.isAnswerable === isAnswerable);
  console.table(Object.fromEntries(systems.map((system) => [system, summaryOf(of(system), of(system, false))])));
  const others = systems.filter((system) => system !== reference);
  console.table(
    Object.fromEntries(others.map((system) => [`${reference} : ${system}`, compared(of(reference), of(system))])),
  );
}

function summaryOf(own: Line[], unanswerable: Line[]): object {
  const [right, wrong, declined, failed] = ["right", "wrong", "declined", "failed"].map((one) => count(own, one));
  return {
    ...{ questions: own.length, right, wrong, declined, failed },
    calls: rounded(mean(own.map((line) => line.modelCalls)), 2),
    "prompt tokens": promptTokens(own),
    "s to result": medianOf(own, "secondsToResult"),
    "s in all": medianOf(own, "seconds"),
    "unanswerable: held back, failed, answered": ["right", "failed", "wrong"]
      .map((one) => count(unanswerable, one))
      .join(", "),
  };
}

function compared(ours: Line[], theirs: Line[]): object {
  const pairs = ours.flatMap((line) => theirs.filter(({ id }) => id === line.id).map((other) => [line, other]));
  const sides = [pairs.map(([line]) => line), pairs.map(([, other]) => other)];
  const both = (measure: (side: Line[]) => number): string => sides.map(measure).join(" : ");
  const lead = (verdict: string): string =>
    interval(
      pairs.map(([line, other]) => 100 * (Number(line.verdict === verdict) - Number(other.verdict === verdict))),
    );
  return {
    questions: pairs.length,
    right: both((side) => count(side, "right")),
    "right, points": lead("right"),
    wrong: both((side) => count(side, "wrong")),
    "wrong, points": lead("wrong"),
    "prompt tokens": both(promptTokens),
    "s to result": both((side) => medianOf(side, "secondsToResult")),
    "s in all": both((side) => medianOf(side, "seconds")),
  };
}

function count(lines: Line[], verdict: string): number {
  return lines.filter((line) => line.verdict === verdict).length;
}

function promptTokens(lines: Line[]): number {
  return rounded(mean(lines.map((line) => line.promptTokens)));
}

function medianOf(lines: Line[], field: "seconds" | "secondsToResult"): number {
  return rounded(median(lines.flatMap((line) => line[field] ?? [])), 1);
}

function interval(differences: number[]): string {
  const centre = mean(differences);
  const variance = differences.reduce((sum, value) => sum + (value - centre) ** 2, 0) / (differences.length - 1);
  return `${centre.toFixed(1)} ± ${(1.96 * Math.sqrt(variance / differences.length)).toFixed(1)}`;
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
