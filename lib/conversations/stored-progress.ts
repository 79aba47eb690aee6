import type { AnswerResult } from "@/lib/agent/turn";
import type { NumberedEvent, RunEvent } from "./run";

/** An ended run's event. A result is only named, since the outcome has its rows. */
export type StoredEvent = {
  number: number;
  event: Exclude<RunEvent, { type: "result" }> | { type: "result"; auditId: string };
};

export function packProgress(events: NumberedEvent[]): StoredEvent[] {
  return events.map(({ number, event }) => ({
    number,
    event: event.type === "result" ? { type: "result", auditId: event.result.auditId } : event,
  }));
}

/** A result that the answer does not rest on was not kept, and is left out. */
export function unpackProgress(progress: string, results: AnswerResult[]): NumberedEvent[] {
  const stored: StoredEvent[] = JSON.parse(progress);
  return stored.flatMap(({ number, event }): NumberedEvent[] => {
    if (event.type !== "result") return [{ number, event }];
    const result = results.find(({ auditId }) => auditId === event.auditId);
    return result ? [{ number, event: { type: "result", result } }] : [];
  });
}
