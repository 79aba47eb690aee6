import { setTimeout as sleep } from "node:timers/promises";
import type { Actor } from "@/lib/access/actor";
import { store } from "@/lib/store/store";
import { answerOf, ownRun, type RunRow } from "./find-run";
import type { NumberedEvent } from "./run";
import { unpackProgress } from "./stored-progress";
import { accessDigest, visibleTo } from "./visibility";

const pollMs = 200;

/** A run's events after the number given, read from the store, so that any replica can serve them. */
export async function followRun(
  id: string,
  after: number,
  actor: Actor,
  signal: AbortSignal,
): Promise<AsyncIterable<NumberedEvent>> {
  return follow(await ownRun(id, actor), after, actor, signal);
}

async function* follow(first: RunRow, after: number, actor: Actor, signal: AbortSignal): AsyncGenerator<NumberedEvent> {
  let row = first;
  let sent = after;
  const showProgress = row.access === accessDigest(actor);
  while (row.status === "running") {
    const events = showProgress ? await storedEvents(row.id, sent) : [];
    sent = events.at(-1)?.number ?? sent;
    yield* events;
    await sleep(pollMs);
    if (signal.aborted) return;
    const stillRunning = await store().run.count({ where: { id: row.id, status: "running" } });
    if (!stillRunning) row = await ownRun(row.id, actor);
  }

  if (!(await visibleTo(actor))(row)) {
    yield { number: row.lastEvent, event: { type: "withheld" } };
    return;
  }
  const answer = answerOf(row);
  yield* unpackProgress(row.progress, answer.results).filter(({ number }) => number > sent);
  // Sent whatever the follower claims to have, so that every stream ends by saying how the run did.
  yield { number: row.lastEvent, event: { type: "answer", answer } };
}

async function storedEvents(runId: string, after: number): Promise<NumberedEvent[]> {
  const rows = await store().runEvent.findMany({ where: { runId, number: { gt: after } }, orderBy: { number: "asc" } });
  return rows.map(({ number, event }) => ({ number, event: JSON.parse(event) }));
}
