import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { throttleQuestions } from "@/lib/access/throttle";
import { begin, type Entry, record } from "@/lib/audit/record";
import { isAppError } from "@/lib/errors";
import { prepared } from "@/lib/store/prepared";
import { storePool } from "@/lib/store/store";
import { loadHistory } from "./history";
import { launchRun } from "./launch-run";
import type { LiveRun } from "./live-runs";
import { storableText } from "./storable-text";
import { accessDigest } from "./visibility";

export const askInputSchema = z.object({
  question: storableText(8000).min(1),
  conversationId: storableText(100).optional(),
  source: storableText(300).optional(),
  timeZone: z.string().max(100).refine(isTimeZone, "must be an IANA time zone, such as Asia/Shanghai").optional(),
  mode: z.enum(["agent", "chain"]).optional(),
  /** A run of the conversation that is being asked again: the model sees only the turns before it. */
  retryOf: storableText(100).optional(),
});

export type AskInput = z.infer<typeof askInputSchema>;

// One statement, so one round trip and one commit.
const insertRun = prepared(`
  WITH conversation AS (
    INSERT INTO conversations (id, "userId") VALUES ($2, $3)
    ON CONFLICT (id) DO UPDATE SET "updatedAt" = now() RETURNING id)
  INSERT INTO runs (id, "conversationId", question, source, mode, "timeZone", "auditId", access)
  SELECT $1, id, $4, $5, $6, $7, $8, $9 FROM conversation`);

/** Records and stores a question, and sets the agent to work. The run goes on whether or not anyone waits for it. */
export async function ask(input: AskInput, actor: Actor): Promise<LiveRun> {
  const { question, source, mode, timeZone } = input;
  const runId = randomUUID();
  const conversationId = input.conversationId || randomUUID();
  const entry: Entry = { actor, kind: "question", runId, details: { question, conversationId, source, mode } };

  await holdToRate(actor, entry);
  const history = input.conversationId ? await loadHistory(conversationId, actor, input.retryOf) : [];
  const audit = await begin(entry);
  const row = [runId, conversationId, actor.id, question, source, mode, timeZone, audit.id, accessDigest(actor)];
  await storePool()
    .query(insertRun, row)
    .catch(async (error: unknown) => {
      await audit.finish("failed", { status: "failed" });
      throw error;
    });
  return launchRun({
    conversationId,
    audit,
    question: { actor, runId, text: question, history, source, mode, timeZone },
  });
}

async function holdToRate(actor: Actor, entry: Entry): Promise<void> {
  try {
    await throttleQuestions(actor);
  } catch (error) {
    if (isAppError(error) && error.code === "rate_limited") {
      await record({ ...entry, runId: undefined, details: { ...entry.details, rule: "rate-limit" } }, "refused");
    }
    throw error;
  }
}

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}
