import { type Actor, can } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import type { Outcome } from "@/lib/agent/turn";
import { audited } from "@/lib/audit/record";
import { feedbackOf, outcomeOf } from "@/lib/conversations/find-run";
import { visibleTo } from "@/lib/conversations/visibility";
import { AppError } from "@/lib/errors";
import { grantsFor } from "@/lib/sandbox/grants";
import { store, storePool } from "@/lib/store/store";
import type { ReviewItem } from "./shapes";

export type QueuePage = { items: ReviewItem[]; next?: string };
type Filter = { kind?: ReviewItem["kind"]; limit: number; cursor?: string; runId?: string };

const batch = 500;

const waiting = `
  SELECT id, basis FROM runs LEFT JOIN feedback ON feedback."runId" = id
  WHERE CASE WHEN rating = 'down' THEN "reviewedAt" IS NULL AND $1::text IS DISTINCT FROM 'unanswered'
      ELSE status IN ('declined', 'failed') AND basis IS NOT NULL AND rating IS NULL AND $1 IS DISTINCT FROM 'thumbs-down'
        AND NOT EXISTS (SELECT FROM reviewed_runs reviewed WHERE reviewed."runId" = id) END
    AND ($2::text IS NULL OR id = $2)
    AND ($3::text IS NULL OR ("createdAt", id) < (SELECT "createdAt", id FROM runs WHERE id = $3))
  ORDER BY "createdAt" DESC, id DESC LIMIT ${batch}`;

/** Answers with a thumbs-down and questions that nothing answered, newest first, as far as the reviewer's role allows. */
export async function reviewQueue({ kind, limit, cursor, runId }: Filter, reviewer: Actor): Promise<QueuePage> {
  const visible = await visibleTo(reviewer);
  const items: ReviewItem[] = [];
  let after = cursor;
  while (items.length <= limit) {
    const { rows } = await storePool().query<{ id: string; basis: string | null }>(waiting, [kind, runId, after]);
    const allowed = rows.filter(visible).slice(0, limit + 1);
    const ids = allowed.map(({ id }) => id);
    items.push(...(await itemsOf(ids, reviewer)));
    const isCut = allowed.length > limit;
    if (!isCut && rows.length < batch) break;
    after = (isCut ? allowed : rows).at(-1)?.id;
  }
  return { items: items.slice(0, limit), next: items.length > limit ? items[limit - 1]?.runId : undefined };
}

export async function findReviewItem(runId: string, reviewer: Actor): Promise<ReviewItem> {
  const [item] = (await reviewQueue({ runId, limit: 1 }, reviewer)).items;
  if (!item) throw new AppError("not_found", "That question is not in the review queue.");
  return item;
}

export async function closeReview({ runId }: ReviewItem, how: "dismiss" | "resolve", reviewer: Actor): Promise<void> {
  await audited({ actor: reviewer, kind: "admin", details: { action: `review.${how}`, subject: runId } }, () =>
    store().$transaction([
      store().feedback.updateMany({ where: { runId }, data: { reviewedAt: new Date() } }),
      store().reviewedRun.createMany({ data: { runId }, skipDuplicates: true }),
    ]),
  );
}

async function itemsOf(ids: string[], reviewer: Actor): Promise<ReviewItem[]> {
  const grants = new Map((await grantsFor(reviewer)).map((grant) => [grant.source, grant]));
  const runs = await store().run.findMany({
    where: { id: { in: ids } },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    include: { feedback: true, conversation: { select: { user: { select: { email: true } } } } },
  });
  return runs.flatMap((run) => {
    const { status, skills, results } = outcomeOf(run);
    const source = run.source ?? results.at(-1)?.source;
    const isOutside = (source && !grants.has(source)) || !results.every((result) => knowsColumns(result, grants));
    if (isOutside && !can(reviewer, "admin")) return [];
    const feedback = run.feedback ? feedbackOf(run.feedback) : undefined;
    return {
      runId: run.id,
      kind: run.feedback ? "thumbs-down" : "unanswered",
      at: run.createdAt.toISOString(),
      user: run.conversation.user.email,
      question: run.question,
      reason: feedback?.reason,
      comment: feedback?.comment,
      status,
      source,
      skills,
      queries: results.map((result) => ({ source: result.source, sql: result.sql, verified: result.verified })),
    };
  });
}

/** A turn's basis leaves out the columns that were masked for its asker, but its SQL names them. */
function knowsColumns({ source, reads }: Outcome["results"][number], grants: Map<string, SourceGrant>): boolean {
  return reads.every(({ table, columns }) => {
    const known = grants.get(source)?.tables.get(table)?.table.columns;
    return known && columns.every((column) => known.some(({ name }) => name === column));
  });
}
