import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import type { Outcome } from "@/lib/agent/turn";
import { AppError } from "@/lib/errors";
import { store } from "@/lib/store/store";
import { feedbackOf, outcomeOf, visibleRun } from "./find-run";
import { type Feedback, feedbackReasons } from "./run";
import { storableText } from "./storable-text";
import { visibleTo } from "./visibility";

export const feedbackInputSchema = z.strictObject({
  rating: z.enum(["up", "down"]),
  reason: z.enum(feedbackReasons).optional(),
  comment: storableText(2000).optional(),
});

/** What giving feedback shares with reviewers: the question and the SQL, never the answer or its rows. */
export type SharedFeedback = Feedback &
  Pick<Outcome, "status" | "skills"> & {
    runId: string;
    at: string;
    user: string;
    question: string;
    queries: { source: string; sql: string; verified: boolean }[];
  };

export async function saveFeedback(runId: string, feedback: Feedback, actor: Actor): Promise<Feedback> {
  const { status } = await visibleRun(runId, actor);
  if (status === "running") throw new AppError("conflict", "This run has no answer yet.");
  const fields = { reason: null, comment: null, ...feedback, at: new Date(), reviewedAt: null };
  await store().feedback.upsert({ where: { runId }, create: { runId, ...fields }, update: fields });
  return feedback;
}

export async function removeFeedback(runId: string, actor: Actor): Promise<void> {
  await visibleRun(runId, actor);
  await store().feedback.deleteMany({ where: { runId } });
}

/** The latest feedback that nobody has dealt with, on turns that the reviewer's own role allows. */
export async function listOpenFeedback(reviewer: Actor, limit = 100): Promise<SharedFeedback[]> {
  const open = await store().feedback.findMany({
    where: { reviewedAt: null },
    orderBy: { at: "desc" },
    select: { runId: true, run: { select: { basis: true } } },
  });
  const visible = await visibleTo(reviewer);
  const allowed = open.filter(({ run }) => visible(run)).slice(0, limit);
  const rows = await store().feedback.findMany({
    where: { runId: { in: allowed.map(({ runId }) => runId) } },
    orderBy: { at: "desc" },
    include: { run: { include: { conversation: { select: { user: { select: { email: true } } } } } } },
  });
  return rows.map((row) => {
    const { status, skills, results } = outcomeOf(row.run);
    return {
      ...feedbackOf(row),
      runId: row.runId,
      at: row.at.toISOString(),
      user: row.run.conversation.user.email,
      question: row.run.question,
      status,
      skills,
      queries: results.map(({ source, sql, verified }) => ({ source, sql, verified })),
    };
  });
}

export async function markFeedbackReviewed(runId: string, reviewer: Actor): Promise<void> {
  const row = await store().feedback.findUnique({ where: { runId }, select: { run: { select: { basis: true } } } });
  if (!row || !(await visibleTo(reviewer))(row.run)) throw new AppError("not_found", "There is no such feedback.");
  await store().feedback.updateMany({ where: { runId }, data: { reviewedAt: new Date() } });
}
