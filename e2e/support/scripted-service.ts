import type { IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";
import { type LoopbackServer, serveOnLoopback } from "./loopback-server";

export type ServiceRequest = { method: string; url: string; headers: IncomingHttpHeaders; body: string };
export type ServiceReply = { status?: number; headers?: Record<string, string>; body?: unknown };
export type ScriptedService = LoopbackServer & { requests: ServiceRequest[] };

/** A JSON service on loopback that stands in for a company's or an outside one. */
export async function startScriptedService(
  answer: (request: ServiceRequest) => ServiceReply | Promise<ServiceReply>,
): Promise<ScriptedService> {
  const requests: ServiceRequest[] = [];
  const server = await serveOnLoopback(async (incoming, response) => {
    const { method = "", url = "", headers } = incoming;
    const request = { method, url, headers, body: await text(incoming) };
    requests.push(request);
    const reply = await answer(request);
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(JSON.stringify(reply.body));
  });
  return { ...server, requests };
}
