import { answerQuestion } from "@/lib/agent/answer-question";
import type { Question, Status } from "@/lib/agent/turn";
import type { Ending, OpenEvent } from "@/lib/audit/record";
import { logFault } from "@/lib/log";
import { storePool } from "@/lib/store/store";
import { type EventLog, openEventLog } from "./event-log";
import { type LiveRun, liveRuns } from "./live-runs";
import type { Answer } from "./run";
import { packProgress, type StoredEvent } from "./stored-progress";
import { unfinishedOutcome } from "./unfinished-outcome";

type Launch = {
  conversationId: string;
  /** The question's audit event, already begun. */
  audit: OpenEvent;
  question: Omit<Question, "signal" | "report">;
  /** What a confirmed run did before it asked. */
  earlier?: { progress: StoredEvent[]; lastEvent: number; durationMs: number };
};

// Declining is the agent's honest "I can't". What the sandbox refuses has an event of its own.
const endings: Record<Status, Ending> = {
  answered: "ok",
  clarify: "ok",
  confirm: "ok",
  declined: "ok",
  failed: "failed",
  cancelled: "cancelled",
};

const finishRun = `
  WITH moved AS (DELETE FROM run_events WHERE "runId" = $1)
  UPDATE runs
  SET status = $2, outcome = $3, basis = $4, "answerText" = $5, progress = $6, "lastEvent" = $7, "durationMs" = $8
  WHERE id = $1 AND status = 'running'`;

/** Hands a stored run to the agent. */
export function launchRun(launch: Launch): LiveRun {
  const { runId } = launch.question;
  const log = openEventLog(runId, launch.earlier?.lastEvent ?? 0);
  log.add({ type: "run", runId, conversationId: launch.conversationId });

  const controller = new AbortController();
  const shutdown = { begun: false };
  const run: LiveRun = {
    answer: carryOut(launch, log, controller.signal, shutdown).finally(() => liveRuns().delete(runId)),
    events: log.follow,
    abort(reason) {
      shutdown.begun ||= reason === "shutdown";
      controller.abort();
    },
  };
  liveRuns().set(runId, run);
  run.answer.then(
    (answer) => log.end({ number: log.nextNumber(), event: { type: "answer", answer } }),
    (error: unknown) => {
      // With no more heartbeats, the run will be marked as failed.
      logFault(error, "A run's outcome could not be stored");
      log.end();
    },
  );
  return run;
}

async function carryOut(
  launch: Launch,
  log: EventLog,
  signal: AbortSignal,
  shutdown: { begun: boolean },
): Promise<Answer> {
  const { conversationId, audit, question, earlier } = launch;
  const startedAt = performance.now();

  let outcome = await answerQuestion({ ...question, signal, report: log.add }).finally(log.seal);
  if (shutdown.begun && outcome.status === "cancelled") {
    outcome = { ...outcome, status: "failed", text: unfinishedOutcome("failed", question.text).text };
  }
  const elapsedMs = Math.round(performance.now() - startedAt);
  const durationMs = elapsedMs + (earlier?.durationMs ?? 0);

  const { basis, ...shown } = outcome;
  const { status, skills, sources, usage, model } = outcome;
  await audit.finish(endings[status], { status, skills, sources, usage, model, durationMs: elapsedMs });
  await storePool().query(finishRun, [
    question.runId,
    status,
    JSON.stringify(outcome),
    JSON.stringify(basis),
    outcome.text.replaceAll("\0", ""),
    JSON.stringify([...(earlier?.progress ?? []), ...packProgress(log.events)]),
    log.nextNumber(),
    durationMs,
  ]);
  return { conversationId, runId: question.runId, ...shown, auditId: audit.id, durationMs };
}
