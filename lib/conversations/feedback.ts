import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { AppError } from "@/lib/errors";
import { store } from "@/lib/store/store";
import { visibleRun } from "./find-run";
import { type Feedback, feedbackReasons } from "./run";
import { storableText } from "./storable-text";

export const feedbackInputSchema = z.strictObject({
  rating: z.enum(["up", "down"]),
  reason: z.enum(feedbackReasons).optional(),
  comment: storableText(2000).optional(),
});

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
