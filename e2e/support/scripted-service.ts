import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export type ServiceRequest = { method: string; url: string; headers: IncomingHttpHeaders; body: string };
export type ServiceReply = { status?: number; headers?: Record<string, string>; body?: unknown };
export type ScriptedService = { url: string; requests: ServiceRequest[]; stop(): Promise<void> };

/** A JSON service on loopback that stands in for a company's or an outside one. */
export async function startScriptedService(
  answer: (request: ServiceRequest) => ServiceReply | Promise<ServiceReply>,
): Promise<ScriptedService> {
  const requests: ServiceRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { method = "", url = "", headers } = incoming;
    const request = { method, url, headers, body: await text(incoming) };
    requests.push(request);
    const reply = await answer(request);
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async stop() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
