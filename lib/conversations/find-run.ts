import type { Actor } from "@/lib/access/actor";
import type { Outcome } from "@/lib/agent/turn";
import { AppError } from "@/lib/errors";
import type { Feedback as FeedbackRow, Run as StoredRun } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { type Answer, type Feedback, latestSteps, type Run } from "./run";
import { unpackProgress } from "./stored-progress";
import { unfinishedOutcome } from "./unfinished-outcome";
import { visibleTo, withheldError } from "./visibility";

export type RunRow = StoredRun & { feedback: FeedbackRow | null };

export async function findRun(id: string, actor: Actor): Promise<Run> {
  const row = await ownRun(id, actor);
  return runOf(row, (await visibleTo(actor))(row));
}

/** Someone else's run does not exist, for an admin either. */
export async function ownRun(id: string, actor: Actor): Promise<RunRow> {
  const row = await store().run.findFirst({
    where: { id, conversation: { userId: actor.id } },
    include: { feedback: true },
  });
  if (!row) throw new AppError("not_found", "There is no such run.");
  return row;
}

/** The actor's own run, which their role must still allow. */
export async function visibleRun(id: string, actor: Actor): Promise<RunRow> {
  const row = await ownRun(id, actor);
  if (!(await visibleTo(actor))(row)) throw withheldError();
  return row;
}

export function runOf(row: RunRow, visible: boolean): Run {
  const known = { id: row.id, conversationId: row.conversationId, createdAt: row.createdAt.toISOString() };
  if (!visible) return { ...known, status: "withheld", question: "", steps: [] };
  const steps = unpackProgress(row.progress, []).flatMap(({ event }) => (event.type === "step" ? [event.step] : []));
  return {
    ...known,
    status: row.status as Run["status"],
    question: row.question,
    source: row.source ?? undefined,
    mode: (row.mode ?? undefined) as Run["mode"],
    steps: latestSteps(steps),
    answer: row.status === "running" ? undefined : answerOf(row),
    feedback: row.feedback ? feedbackOf(row.feedback) : undefined,
  };
}

/** For a run that has ended. */
export function answerOf(row: StoredRun): Answer {
  const { basis: _basis, ...shown } = outcomeOf(row);
  return {
    conversationId: row.conversationId,
    runId: row.id,
    ...shown,
    auditId: row.auditId,
    durationMs: row.durationMs,
  };
}

export function outcomeOf({ outcome, status, question }: StoredRun): Outcome {
  if (outcome !== null) return JSON.parse(outcome);
  return unfinishedOutcome(status === "cancelled" ? "cancelled" : "failed", question);
}

export function feedbackOf({ rating, reason, comment }: FeedbackRow): Feedback {
  return { rating, reason: reason ?? undefined, comment: comment ?? undefined } as Feedback;
}

export function noSuchConversation(): AppError {
  return new AppError("not_found", "There is no such conversation.");
}
