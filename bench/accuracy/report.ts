// The figures of a file of scores: npx tsx bench/accuracy/report.ts FILE [SYSTEM to compare the others with]
import { readFileSync } from "node:fs";
import type { Score } from "@/lib/evals/score";
import { median, rounded } from "../timing";
import { pairedInterval } from "./paired-interval";
import type { Tally } from "./recording-proxy";

/** The times are there only if every model call was live, and what is "to result" only if a query ran. */
export type Line = Tally &
  Pick<Score, "verdict" | "sql" | "note"> & {
    id: string;
    system: string;
    isAnswerable: boolean;
    status: string;
    /** To the first result. */
    callsToResult?: number;
    seconds?: number;
    /** To the last result, which the answer rests on. */
    secondsToResult?: number;
  };

type Measure = "modelCalls" | "callsToResult" | "promptTokens" | "seconds" | "secondsToResult";

if (import.meta.main) printReport(readLines(process.argv[2] ?? ""), process.argv[3]);

export function readLines(file: string): Line[] {
  return readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A row for each system; then each beside `reference`, on the questions that both were asked, with 95% intervals. */
export function printReport(all: Line[], reference = "askwarden"): void {
  const lines = all.filter(({ verdict }) => verdict !== "unscored");
  const systems = [...new Set(lines.map(({ system }) => system))];
  const of = (system: string, isAnswerable = true): Line[] =>
    lines.filter((line) => line.system === system && line.isAnswerable === isAnswerable);
  console.table(Object.fromEntries(systems.map((system) => [system, summaryOf(of(system), of(system, false))])));
  for (const system of systems.filter((one) => one !== reference)) {
    console.log(`${reference} beside ${system}`);
    console.table(compared(of(reference), of(system)));
  }
}

function summaryOf(own: Line[], unanswerable: Line[]): object {
  const [right, wrong, declined, failed] = ["right", "wrong", "declined", "failed"].map((one) => count(own, one));
  const toResult = valuesOf(own, "callsToResult");
  return {
    ...{ questions: own.length, right, wrong, declined, failed },
    calls: rounded(mean(valuesOf(own, "modelCalls")), 2),
    "first result in one call": `${toResult.filter((calls) => calls === 1).length} of ${toResult.length}`,
    "prompt tokens": rounded(mean(valuesOf(own, "promptTokens"))),
    "unanswerable: held back, failed, answered": ["right", "failed", "wrong"]
      .map((one) => count(unanswerable, one))
      .join(", "),
  };
}

function compared(ours: Line[], theirs: Line[]): object {
  const pairs = ours.flatMap((line) =>
    theirs.filter(({ id }) => id === line.id).map((other): [Line, Line] => [line, other]),
  );
  function row(some: [Line, Line][], figure: (side: Line[]) => number): object {
    const [own, other] = [0, 1].map((side) => rounded(figure(some.map((pair) => pair[side])), 1));
    return {
      questions: some.length,
      own,
      other,
      ratio: pairedInterval(some, (a, b) => figure(a) / figure(b), 2),
    };
  }
  const verdicts = (verdict: string): object => ({
    ...row(pairs, (side) => count(side, verdict)),
    points: pairedInterval(pairs, (a, b) => (100 * (count(a, verdict) - count(b, verdict))) / a.length, 1),
  });
  const measured = (measure: Measure, centre: (values: number[]) => number): object =>
    row(
      pairs.filter((pair) => valuesOf(pair, measure).length === 2),
      (side) => centre(valuesOf(side, measure)),
    );
  return {
    right: verdicts("right"),
    wrong: verdicts("wrong"),
    "prompt tokens, mean": measured("promptTokens", mean),
    "seconds to result, median": measured("secondsToResult", median),
    "seconds in all, median": measured("seconds", median),
  };
}

function count(lines: Line[], verdict: string): number {
  return lines.filter((line) => line.verdict === verdict).length;
}

function valuesOf(lines: Line[], measure: Measure): number[] {
  return lines.flatMap((line) => line[measure] ?? []);
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
