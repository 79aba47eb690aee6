import type { LiveRun } from "@/lib/conversations/live-runs";
import type { Answer, NumberedEvent } from "@/lib/conversations/run";
import { isAppError } from "@/lib/errors";
import { logFault } from "@/lib/log";

/** Well inside the minute after which proxies drop a silent connection. */
const heartbeatMs = 5000;

const streamHeaders = {
  "content-type": "text/event-stream; charset=utf-8",
  // These two keep Next's compression and nginx from holding events back.
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
};

/** The run's events if the caller asked for a stream, and otherwise its answer. */
export function runResponse(run: LiveRun, request: Request): Response | Promise<Answer> {
  return request.headers.get("accept")?.includes("text/event-stream") ? eventStream(run.events()) : run.answer;
}

export function eventStream(events: AsyncIterable<NumberedEvent>): Response {
  let heartbeat: NodeJS.Timeout | undefined;
  let open = true;
  const body = new ReadableStream<Uint8Array>({
    async start(controller) {
      const send = (text: string): void => controller.enqueue(Buffer.from(text));
      // Headers leave only with the first bytes, and a resumed run may have nothing new to say for a while.
      send(":\n\n");
      heartbeat = setInterval(send, heartbeatMs, ":\n\n");
      try {
        for await (const { number, event } of events) {
          if (!open) break;
          send(`id: ${number}\nevent: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
        }
      } catch (error) {
        // The stream ends without an answer, so the follower reconnects and is told why.
        if (!isAppError(error)) logFault(error, "A run's stream failed");
      }
      clearInterval(heartbeat);
      if (open) controller.close();
    },
    cancel() {
      open = false;
      clearInterval(heartbeat);
    },
  });
  return new Response(body, { headers: streamHeaders });
}
