import { type QueryRequest, type Review, reviewQuery, runQuery } from "@/lib/sandbox/run-query";
import type { AnswerResult } from "./turn";
import { asStep, type Work } from "./work";

export type Attempt = { source: string; sql: string; verified: boolean; object?: QueryRequest["object"] };

/** Runs a query for the answer, and shows its result at once. One in which the checker finds an error is refused. */
export function runChecked(work: Work, attempt: Attempt): Promise<AnswerResult> {
  return asStep(work, { kind: attempt.verified ? "verified" : "query", subject: attempt.sql }, async () => {
    const result = { ...(await runQuery(requestOf(work, attempt))), verified: attempt.verified };
    work.results.push(result);
    work.question.report({ type: "result", result });
    return result;
  });
}

/** The same up to the point of running, for a query that the asker must confirm first. */
export function vetChecked(work: Work, attempt: Attempt): Promise<Review> {
  return reviewQuery(requestOf(work, attempt));
}

function requestOf(work: Work, { source, sql, verified, object }: Attempt): QueryRequest {
  const { actor, runId, signal, timeZone } = work.question;
  const rules = work.loaded.filter((skill) => !skill.source || skill.source === source).flatMap((skill) => skill.rules);
  return {
    ...{ actor, runId, signal, timeZone, source, sql },
    purpose: verified ? "verified" : "agent",
    // A verified query was checked against the rules when it was saved.
    mustFilterOn: verified ? [] : rules.map(({ table, mustFilterOn: column, because }) => ({ table, column, because })),
    async object(review) {
      work.reads.push(...review.reads.map((read) => ({ source, ...read })));
      const errors = review.findings.filter((finding) => finding.severity === "error");
      const [first] = errors;
      return first ? { rule: first.rule, message: errors.map(({ message }) => message).join(" ") } : object?.(review);
    },
  };
}
