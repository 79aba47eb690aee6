import type { Actor } from "@/lib/access/actor";
import type { Turn } from "@/lib/agent/turn";
import { storePool } from "@/lib/store/store";
import { noSuchConversation } from "./find-run";
import { visibleTo } from "./visibility";

type Row = { question: string; outcome: string | null; basis: string | null };

/** More than any prompt has room for. */
const maxTurns = 12;

// A conversation with no finished turn still gives one row, which tells it from one that is not the asker's.
const recentTurns = `
  SELECT run.question, run.outcome, run.basis
  FROM conversations LEFT JOIN LATERAL (
    SELECT * FROM runs
    WHERE "conversationId" = conversations.id AND outcome IS NOT NULL
      AND "createdAt" < coalesce((SELECT "createdAt" FROM runs WHERE id = $3 AND "conversationId" = $1), 'infinity')
    ORDER BY "createdAt" DESC LIMIT ${maxTurns}) AS run ON true
  WHERE conversations.id = $1 AND "userId" = $2
  ORDER BY run."createdAt"`;

/** The latest turns of the actor's own conversation that are not withheld, oldest first. */
export async function loadHistory(conversationId: string, actor: Actor, beforeRunId?: string): Promise<Turn[]> {
  const { rows } = await storePool().query<Row>(recentTurns, [conversationId, actor.id, beforeRunId]);
  if (rows.length === 0) throw noSuchConversation();
  return rows
    .filter(await visibleTo(actor))
    .flatMap(({ question, outcome }) => (outcome === null ? [] : [{ question, outcome: JSON.parse(outcome) }]));
}
