import type { Server, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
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
      if (server.listening) server.close();
      open.forEach(lastOnItsConnection);
      // The first pause lets a connection that was only just accepted bring its request.
      do await sleep(50);
      while (open.size + liveRuns().size > 0 && Date.now() < deadline);
    },
  };
}
