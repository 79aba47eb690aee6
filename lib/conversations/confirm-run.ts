import type { Actor } from "@/lib/access/actor";
import type { Question } from "@/lib/agent/turn";
import { begin } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { storePool } from "@/lib/store/store";
import { outcomeOf, visibleRun } from "./find-run";
import { loadHistory } from "./history";
import { launchRun } from "./launch-run";
import type { LiveRun } from "./live-runs";
import { accessDigest } from "./visibility";

// Matching `lastEvent` keeps a second click from confirming what the run went on to ask next.
const resumeRun = `
  UPDATE runs
  SET status = 'running', outcome = NULL, "heartbeatAt" = now(), "cancelRequested" = false, "auditId" = $3, access = $4
  WHERE id = $1 AND status = 'confirm' AND "lastEvent" = $2`;

/** Carries on a run with the calls that it stored, under the actor's policy of this moment, and only once. */
export async function confirmRun(id: string, actor: Actor): Promise<LiveRun> {
  const row = await visibleRun(id, actor);
  if (row.status !== "confirm") throw notWaiting();
  const { conversationId, lastEvent, durationMs } = row;
  const history = await loadHistory(conversationId, actor, id);

  const details = { question: row.question, conversationId, confirmed: true };
  const audit = await begin({ actor, kind: "question", runId: id, details });
  const { rowCount } = await storePool().query(resumeRun, [id, lastEvent, audit.id, accessDigest(actor)]);
  if (rowCount === 0) {
    await audit.finish("cancelled", { status: "cancelled" });
    throw notWaiting();
  }

  const question = {
    actor,
    runId: id,
    text: row.question,
    history,
    source: row.source ?? undefined,
    mode: (row.mode ?? undefined) as Question["mode"],
    timeZone: row.timeZone ?? undefined,
    confirmed: outcomeOf(row),
  };
  return launchRun({
    conversationId,
    audit,
    question,
    earlier: { progress: JSON.parse(row.progress), lastEvent, durationMs },
  });
}

function notWaiting(): AppError {
  return new AppError("conflict", "This run is not waiting for a confirmation.");
}
