import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import type { Prisma } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { noSuchConversation, runOf } from "./find-run";
import { liveRuns } from "./live-runs";
import type { Conversation, ConversationSummary } from "./run";
import { storableText } from "./storable-text";
import { visibleTo } from "./visibility";

export const listInputSchema = z.object({
  search: storableText(200).optional(),
  limit: z.coerce.number().int().min(1).max(1000).default(30),
  offset: z.coerce.number().int().min(0).max(1_000_000).default(0),
});

export const renameInputSchema = z.strictObject({ title: storableText(200).min(1) });

type Visible = Awaited<ReturnType<typeof visibleTo>>;
type Listed = { id: string; title: string | null; updatedAt: Date; runs: { question: string; basis: string | null }[] };

/** The actor's conversations, latest first. A search looks in titles, questions and answers. */
export async function listConversations(
  { search, limit, offset }: z.infer<typeof listInputSchema>,
  actor: Actor,
): Promise<{ conversations: ConversationSummary[]; more: boolean }> {
  const visible = await visibleTo(actor);
  const rows = await store().conversation.findMany({
    where: { userId: actor.id, id: search ? { in: await matchingIds(search, actor, visible) } : undefined },
    orderBy: [{ updatedAt: "desc" }, { id: "asc" }],
    skip: offset,
    take: limit + 1,
    include: { runs: { select: { question: true, basis: true }, orderBy: { createdAt: "asc" } } },
  });
  return { conversations: rows.slice(0, limit).map((row) => summaryOf(row, visible)), more: rows.length > limit };
}

export async function findConversation(id: string, actor: Actor): Promise<Conversation> {
  const row = await store().conversation.findUnique({
    where: { id, userId: actor.id },
    include: { runs: { include: { feedback: true }, orderBy: { createdAt: "asc" } } },
  });
  if (!row) throw noSuchConversation();
  const visible = await visibleTo(actor);
  return { ...summaryOf(row, visible), runs: row.runs.map((run) => runOf(run, visible(run))) };
}

export async function renameConversation(id: string, title: string, actor: Actor): Promise<ConversationSummary> {
  const [row] = await store().conversation.updateManyAndReturn({ where: { id, userId: actor.id }, data: { title } });
  if (!row) throw noSuchConversation();
  return { id, title, updatedAt: row.updatedAt.toISOString() };
}

/** Deletes its runs and their results too. The audit log keeps its events. */
export async function deleteConversation(id: string, actor: Actor): Promise<void> {
  const running = await store().run.findMany({
    where: { conversationId: id, status: "running" },
    select: { id: true },
  });
  const { count } = await store().conversation.deleteMany({ where: { id, userId: actor.id } });
  if (count === 0) throw noSuchConversation();
  for (const run of running) liveRuns().get(run.id)?.abort("stop");
}

/** Withheld turns are dropped before the list is paged, so not even `more` tells what they hold. */
async function matchingIds(search: string, actor: Actor, visible: Visible): Promise<string[]> {
  const text: Prisma.StringFilter = { contains: search.replace(/[\\%_]/g, "\\$&"), mode: "insensitive" };
  const runs = await store().run.findMany({
    where: {
      conversation: { userId: actor.id },
      OR: [{ question: text }, { answerText: text }, { conversation: { title: text } }],
    },
    select: { conversationId: true, basis: true },
  });
  return [...new Set(runs.filter(visible).map((run) => run.conversationId))];
}

function summaryOf({ id, title, updatedAt, runs }: Listed, visible: Visible): ConversationSummary {
  const first = runs.find(visible);
  const shown = first && (title ?? [...first.question].slice(0, 200).join(""));
  return { id, title: shown ?? null, updatedAt: updatedAt.toISOString() };
}
