import type { Outcome, Step, Usage } from "@/lib/agent/turn";
import { isAppError } from "@/lib/errors";
import type { Result } from "@/lib/sandbox/result";
import { sameResult } from "./same-result";

/** "failed": the agent broke down. "unscored": the expected result could not be had. */
export const verdicts = ["right", "wrong", "declined", "failed", "unscored"] as const;

export type Score = {
  verdict: (typeof verdicts)[number];
  /** The SQL that the answer rests on, or with no answer the last that was tried. */
  sql?: string;
  note?: string;
  usage: Usage;
  seconds: number;
};

/** Any one of the `gold` queries gives a right result. With none, the right thing is to decline or ask back. */
export type Case = { question: string; gold: string[]; category?: string };

export type Scorable = Pick<Outcome, "status" | "text" | "results" | "usage"> & { steps?: Step[] };

/** How to reach the product: in the server, or over HTTP. */
export type Subject<Answer> = { run(sql: string): Promise<Result>; ask(): Promise<Answer> };

/** `obstacle` is why an alternative has no result here. */
type Expected = { results: Result[]; obstacle?: string };

const noUsage: Usage = { modelCalls: 0, promptTokens: 0, completionTokens: 0 };

/** Runs the expected SQL, asks the question, and compares the results, not the SQL. */
export async function scoreCase<Answer extends Scorable>(
  wanted: Case,
  subject: Subject<Answer>,
): Promise<{ score: Score; answer?: Answer; result?: Result }> {
  const expected = await expectedResults(wanted, subject);
  if (expected.obstacle && expected.results.length === 0)
    return { score: { verdict: "unscored", note: expected.obstacle, usage: noUsage, seconds: 0 } };
  const startedAt = performance.now();
  const answer = await subject.ask();
  const seconds = Math.round(performance.now() - startedAt) / 1000;
  const result = answer.results.at(-1);
  const tried = answer.steps?.findLast(({ kind }) => kind === "query" || kind === "verified")?.subject;
  const sql = answer.status === "answered" ? result?.sql : (tried ?? result?.sql);
  return { score: { ...judge(wanted, expected, answer), sql, usage: answer.usage, seconds }, answer, result };
}

export function orderCounts({ question, category }: Omit<Case, "gold">): boolean {
  return category === "order_by" || /\b(order|sort|arrange)\b|排序|排列/i.test(question);
}

async function expectedResults({ gold }: Case, subject: Subject<unknown>): Promise<Expected> {
  const results: Result[] = [];
  let obstacle: string | undefined;
  for (const sql of gold) {
    try {
      const result = await subject.run(sql);
      if (result.truncated) obstacle = "An expected result has more rows than the role may fetch.";
      else results.push(result);
    } catch (error) {
      if (!isAppError(error) || !["refused", "query_failed", "timeout"].includes(error.code)) throw error;
      obstacle = `An expected query does not run. ${error.message}`;
    }
  }
  return { results, obstacle };
}

function judge(wanted: Case, expected: Expected, { status, text, results }: Scorable): Pick<Score, "verdict" | "note"> {
  if (status === "failed" || status === "cancelled") return { verdict: "failed", note: text };
  if (wanted.gold.length === 0) {
    const heldBack = status === "declined" || status === "clarify";
    return heldBack ? { verdict: "right" } : { verdict: "wrong", note: "It answered a question that has no answer." };
  }
  if (status !== "answered") return { verdict: "declined", note: text };
  const result = results.at(-1);
  if (!result) return { verdict: "wrong", note: "It answered without a query." };
  if (!result.truncated && expected.results.some((one) => sameResult(one, result, orderCounts(wanted))))
    return { verdict: "right" };
  return { verdict: "wrong", note: [differenceOf(result, expected.results), expected.obstacle].join(" ").trim() };
}

/** How a wrong result differs from the expected ones that are nearest to it. */
function differenceOf(given: Result, expected: Result[]): string {
  const { rows, columns, truncated } = given;
  if (!truncated && expected.some((one) => sameResult(one, given))) return "The rows are in another order.";
  const asLong = expected.filter((one) => !truncated && one.rows.length === rows.length);
  if (asLong.length === 0)
    return `It gave ${truncated ? "over " : ""}${rows.length} rows, not ${expected[0]?.rows.length}.`;
  return asLong.every((one) => one.columns.length > columns.length) ? "A column is missing." : "The values differ.";
}
