import { config } from "@/lib/config";
import { logFault } from "@/lib/log";
import { singleton } from "@/lib/singleton";
import { storePool } from "@/lib/store/store";
import type { Answer, NumberedEvent } from "./run";

/** A run that this process is working on. */
export type LiveRun = {
  /** Settles once the outcome is on record and stored. */
  answer: Promise<Answer>;
  /** Its events from the first, without a trip to the store. */
  events(): AsyncIterable<NumberedEvent>;
  /** "shutdown" ends it as failed, since nobody asked for it to stop. */
  abort(reason: "stop" | "shutdown"): void;
};

const heartbeatMs = 500;
const sweepMs = 5000;
const deadAfterSeconds = 30;

const state = singleton("conversations.live", () => ({
  runs: new Map<string, LiveRun>(),
  timers: [] as NodeJS.Timeout[],
}));

export function liveRuns(): Map<string, LiveRun> {
  return state().runs;
}

/** Starts telling other replicas that this one's runs are alive, and failing the runs of those that died. */
export async function startRuns(): Promise<void> {
  // An embedded store has one process, so whatever was running belongs to an earlier life of this one.
  await failAbandonedRuns(config().storeUrl ? deadAfterSeconds : 0);
  state().timers.push(repeat(heartbeat, heartbeatMs), repeat(failAbandonedRuns, sweepMs));
}

export async function stopRuns(): Promise<void> {
  for (const timer of state().timers.splice(0)) clearInterval(timer);
  const runs = [...liveRuns().values()];
  for (const run of runs) run.abort("shutdown");
  await Promise.allSettled(runs.map((run) => run.answer));
}

/** Their audit events stay `started`. What they had shown goes too, as no basis says who may still see it. */
export async function failAbandonedRuns(silentSeconds = deadAfterSeconds): Promise<void> {
  await storePool().query(
    `WITH dead AS (
       UPDATE runs SET status = 'failed',
         "lastEvent" = 1 + coalesce((SELECT max(number) FROM run_events WHERE "runId" = runs.id), "lastEvent" + 1)
       WHERE status = 'running' AND "heartbeatAt" <= now() - make_interval(secs => $1) AND id <> ALL($2)
       RETURNING id)
     DELETE FROM run_events WHERE "runId" IN (SELECT id FROM dead)`,
    [silentSeconds, [...liveRuns().keys()]],
  );
}

/** Also stops the runs that were cancelled or deleted through another replica, or given up for dead by one. */
async function heartbeat(): Promise<void> {
  const runs = new Map(liveRuns());
  if (runs.size === 0) return;
  const { rows } = await storePool().query<{ id: string }>(
    `UPDATE runs SET "heartbeatAt" = now() WHERE id = ANY($1) AND status = 'running' AND NOT "cancelRequested" RETURNING id`,
    [[...runs.keys()]],
  );
  for (const { id } of rows) runs.delete(id);
  for (const run of runs.values()) run.abort("stop");
}

function repeat(work: () => Promise<void>, everyMs: number): NodeJS.Timeout {
  let busy = false;
  return setInterval(async () => {
    if (busy) return;
    busy = true;
    await work().catch((error: unknown) => logFault(error, "Watching over runs failed"));
    busy = false;
  }, everyMs).unref();
}
