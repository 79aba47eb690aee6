import { apiError, apiResponse, mayPass } from "@/app/_ui/api";
import type { RunEvent } from "@/lib/conversations/run";
import { readEvents } from "./read-events";

export type WatchEvent = RunEvent | { type: "connection"; lost: boolean };

/** A run to pick up, or the reply to the request that started one. */
type Start = { runId?: string; response?: Response };

/** Hands over a run's events up to its last, reconnecting from where it was for as long as the server is away. */
export async function watchRun(start: Start, signal: AbortSignal, onEvent: (event: WatchEvent) => void): Promise<void> {
  let { runId } = start;
  let last = 0;
  let response = start.response ?? (await resume(runId, last, signal));
  for (let failures = 0; ; failures++) {
    if (response) {
      onEvent({ type: "connection", lost: false });
      for await (const { number, event } of readEvents(response)) {
        if (event.type === "run") runId = event.runId;
        last = number;
        failures = 0;
        onEvent(event);
        if (event.type === "answer" || event.type === "withheld") return;
      }
    }
    signal.throwIfAborted();
    onEvent({ type: "connection", lost: true });
    await new Promise((resolve) => setTimeout(resolve, Math.min(250 * 2 ** failures, 4000)));
    response = await resume(runId, last, signal);
  }
}

/** Gives nothing for a failure that may pass. */
async function resume(runId: string | undefined, last: number, signal: AbortSignal): Promise<Response | undefined> {
  if (!runId) throw apiError(0);
  try {
    return await apiResponse("GET", `/runs/${runId}/events`, undefined, {
      headers: { "last-event-id": String(last) },
      signal,
    });
  } catch (error) {
    if (mayPass(error)) return undefined;
    throw error;
  }
}
