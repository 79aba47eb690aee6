import { EventEmitter, once } from "node:events";
import { logFault } from "@/lib/log";
import { storePool } from "@/lib/store/store";
import type { NumberedEvent, RunEvent } from "./run";

export type EventLog = {
  events: NumberedEvent[];
  nextNumber(): number;
  add(event: RunEvent): void;
  /** Takes no more events, and waits for the writes that are under way. */
  seal(): Promise<void>;
  /** Lets the followers go, after a last event if there is one. */
  end(last?: NumberedEvent): void;
  follow(): AsyncIterable<NumberedEvent>;
};

/** Events wait this long to be stored together. A quick run ends sooner, and never writes them one by one. */
const batchMs = 100;

const insertEvents = `
  INSERT INTO run_events ("runId", number, event)
  SELECT runs.id, number, event FROM runs, unnest($2::int[], $3::text[]) AS batch (number, event)
  WHERE runs.id = $1 AND status = 'running'`;

/** Numbers a live run's events from `after`, for its asker at once and for other followers through the store. */
export function openEventLog(runId: string, after: number): EventLog {
  const events: NumberedEvent[] = [];
  const changes = new EventEmitter();
  let phase: "open" | "sealed" | "ended" = "open";
  let stored = 0;
  let timer: NodeJS.Timeout | undefined;
  let writes: Promise<unknown> = Promise.resolve();
  const nextNumber = (): number => after + events.length + 1;

  function storeBatch(): void {
    const batch = events.slice(stored);
    stored = events.length;
    timer = undefined;
    const values = [runId, batch.map(({ number }) => number), batch.map(({ event }) => JSON.stringify(event))];
    writes = writes
      .then(() => storePool().query(insertEvents, values))
      .catch((error: unknown) => logFault(error, "A run's events could not be stored"));
  }

  return {
    events,
    nextNumber,
    add(event) {
      if (phase !== "open") return;
      events.push({ number: nextNumber(), event });
      timer ??= setTimeout(storeBatch, batchMs);
      changes.emit("change");
    },
    async seal() {
      phase = "sealed";
      clearTimeout(timer);
      await writes;
    },
    end(last) {
      if (last) events.push(last);
      phase = "ended";
      changes.emit("change");
    },
    async *follow() {
      for (let sent = 0; sent < events.length || phase !== "ended";) {
        const unsent = events.slice(sent);
        sent += unsent.length;
        if (unsent.length > 0) yield* unsent;
        else await once(changes, "change");
      }
    },
  };
}
