import { setTimeout as sleep } from "node:timers/promises";
import type { Actor } from "@/lib/access/actor";
import { record } from "@/lib/audit/record";
import { store } from "@/lib/store/store";
import { findRun, ownRun } from "./find-run";
import { liveRuns } from "./live-runs";
import type { Run } from "./run";

const patienceMs = 5000;

/** Stops a run on whichever replica has it, or turns down the calls that it waits to have confirmed. */
export async function cancelRun(id: string, actor: Actor): Promise<Run> {
  const { question, conversationId } = await ownRun(id, actor);
  liveRuns().get(id)?.abort("stop");
  await store().run.updateMany({ where: { id, status: "running" }, data: { cancelRequested: true } });

  const deadline = Date.now() + patienceMs;
  while (Date.now() < deadline && (await store().run.count({ where: { id, status: "running" } }))) await sleep(50);

  const turnedDown = await store().run.updateMany({
    where: { id, status: "confirm" },
    data: { status: "cancelled", outcome: null, answerText: "", lastEvent: { increment: 1 } },
  });
  if (turnedDown.count > 0) {
    const details = { question, conversationId, status: "cancelled", confirmed: false };
    await record({ actor, kind: "question", runId: id, details }, "cancelled");
  }
  return findRun(id, actor);
}
