import { EventEmitter, once } from "node:events";
import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import { text as textOf } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { serveOnLoopback } from "./loopback-server";
import { completionEvents, responseEvents, type Said, type ScriptedCall } from "./model-wire";

export type WireMessage = {
  role: string;
  content: string | null;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
  reasoning_content?: string;
};

export type ModelRequest = {
  path: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
  messages: WireMessage[];
  /** The names of the tools on offer. */
  tools: string[];
  /** The whole request as JSON text, to look for what must or must not be in it. */
  text: string;
  /** Settles when the reply is complete or the client hangs up. */
  closed: Promise<unknown>;
};

export type Reply =
  | string
  | ScriptedCall
  | ScriptedCall[]
  | Said
  /** An HTTP failure. */
  | { status: number; error?: string; headers?: Record<string, string> }
  /** Stream events exactly as given; `drop` then breaks the connection. */
  | { events: unknown[]; drop?: boolean }
  | { delayMs: number; reply: Reply }
  | { hang: true }
  | ((request: ModelRequest) => Reply | Promise<Reply>);

export type ScriptedModel = {
  url: string;
  /** The variables that point Askwarden at this server. */
  env: Record<string, string>;
  /** Every request since the last `script`. */
  requests: ModelRequest[];
  /** Sets the next replies, in order. The last one repeats. */
  script: (...replies: Reply[]) => void;
  /** Resolves once `count` requests have arrived since the last `script`. */
  received: (count?: number) => Promise<void>;
  stop: () => Promise<void>;
};

/** An OpenAI-compatible server on loopback (Chat Completions and Responses) that says what a test tells it to. */
export async function startScriptedModel(): Promise<ScriptedModel> {
  let replies: Reply[] = ["Ready."];
  const requests: ModelRequest[] = [];
  const arrivals = new EventEmitter();

  const server = await serveOnLoopback(async (incoming, response) => {
    const path = incoming.url ?? "";
    if (!/\/(chat\/completions|responses)(\?|$)/.test(path)) return void response.writeHead(404).end();
    const text = await textOf(incoming).catch(() => undefined);
    if (text === undefined) return;
    const body = JSON.parse(text);
    const offered: { name?: string; function?: { name: string } }[] = body.tools ?? [];
    const tools = offered.map((tool) => tool.function?.name ?? tool.name ?? "");
    const closed = once(response, "close");
    const request = { path, headers: incoming.headers, body, messages: body.messages ?? [], tools, text, closed };
    requests.push(request);
    const reply = replies.length > 1 ? replies.shift() : replies[0];
    arrivals.emit("request");
    await respond(reply ?? "", request, response);
  });
  const url = `${server.url}/v1`;

  return {
    url,
    env: { ASKWARDEN_MODEL: "scripted", ASKWARDEN_MODEL_URL: url, ASKWARDEN_MODEL_KEY: "scripted-key" },
    requests,
    script(...next) {
      replies = next;
      requests.length = 0;
    },
    async received(count = 1) {
      while (requests.length < count) await once(arrivals, "request");
    },
    stop: server.stop,
  };
}

export function runSql(sql: string, source?: string): ScriptedCall {
  return { tool: "run_sql", input: { sql, source } };
}

export function fenced(sql: string): string {
  return `\`\`\`sql\n${sql}\n\`\`\``;
}

async function respond(reply: Reply, request: ModelRequest, response: ServerResponse): Promise<void> {
  if (typeof reply === "function") return respond(await reply(request), request, response);
  if (typeof reply === "string") return respond({ text: reply }, request, response);
  if (Array.isArray(reply)) return respond({ calls: reply }, request, response);
  if ("tool" in reply) return respond({ calls: [reply] }, request, response);
  if ("hang" in reply) return;
  if ("delayMs" in reply) return respond(await sleep(reply.delayMs, reply.reply), request, response);
  if ("status" in reply) {
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    return void response.end(JSON.stringify({ error: { message: reply.error ?? "Scripted failure" } }));
  }
  if (!("events" in reply)) {
    const toEvents = request.path.includes("/responses") ? responseEvents : completionEvents;
    const promptTokens = Math.ceil(Buffer.byteLength(request.text) / 3.5);
    return respond({ events: toEvents({ promptTokens, ...reply }) }, request, response);
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of reply.events) response.write(`data: ${JSON.stringify(event)}\n\n`);
  if (reply.drop) response.write("\n", () => response.destroy());
  else response.end("data: [DONE]\n\n");
}
