import type { Server, ServerResponse } from "node:http";
import { Server as Listener } from "node:net";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { liveRuns } from "@/lib/conversations/live-runs";

export type Drain = {
  /** Takes no more connections, and waits for the requests and questions under way, for at most this long. */
  wait(seconds: number): Promise<void>;
};

export function drainOf(server: Server): Drain {
  const open = new Set<ServerResponse>();
  const lastOnItsConnection = (response: ServerResponse): void => {
    if (!response.headersSent) response.setHeader("connection", "close");
  };
  server.prependListener("request", (_request, response) => {
    open.add(response);
    response.once("close", () => open.delete(response));
    if (!server.listening) lastOnItsConnection(response);
  });
  return {
    async wait(seconds) {
      const deadline = Date.now() + seconds * 1000;
      if (server.listening) await stopListening(server);
      open.forEach(lastOnItsConnection);
      // The first pause lets a connection that was only just accepted bring its request.
      do await sleep(50);
      while (open.size + liveRuns().size > 0 && Date.now() < deadline);
    },
  };
}

/**
 * Closing resets the connections that the system has taken and Node has not yet, and a proxy cannot send their questions
 * again. So it waits, for up to a second, for a turn of the event loop that was brief and brought none.
 */
async function stopListening(server: Server): Promise<void> {
  let isQuiet = false;
  server.on("connection", () => {
    isQuiet = false;
  });
  await nextTurn();
  for (const deadline = Date.now() + 1000; !isQuiet && Date.now() < deadline;) {
    const startedAt = performance.now();
    isQuiet = true;
    await nextTurn();
    isQuiet &&= performance.now() - startedAt < 1;
  }
  // HTTP's own `close` would also drop the idle connections, on which a request may be on its way.
  Listener.prototype.close.call(server);
}
