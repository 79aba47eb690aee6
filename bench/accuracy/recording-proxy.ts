import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";

export type Tally = { modelCalls: number; promptTokens: number; completionTokens: number; replayed: number };
export type RecordingProxy = { url: string; callsSoFar(): number; takeTally(): Tally; stop(): void };

type Options = { upstream: string; folder: string; maxTokens: number; live: boolean };
type Recorded = { status: number; type: string; body: string };

const empty = (): Tally => ({ modelCalls: 0, promptTokens: 0, completionTokens: 0, replayed: 0 });

/** Stands between every system and the model: the same settings and the same count for all, and replies kept on disk. */
export async function startRecordingProxy({ upstream, folder, maxTokens, live }: Options): Promise<RecordingProxy> {
  mkdirSync(folder, { recursive: true });
  let tally = empty();

  async function complete(path: string, request: object): Promise<Recorded> {
    const body = JSON.stringify({
      ...request,
      temperature: 0,
      max_tokens: maxTokens,
      max_completion_tokens: undefined,
    });
    const withoutIds = body.replace(/"(id|tool_call_id)":"[^"]*"/g, "");
    const file = join(folder, `${createHash("sha256").update(withoutIds).digest("hex")}.json`);
    const isReplayed = !live && existsSync(file);
    const reply: Recorded = isReplayed ? JSON.parse(readFileSync(file, "utf8")) : await forward(path, body);
    if (!isReplayed && reply.status === 200) writeFileSync(file, JSON.stringify({ ...reply, request }));
    const last = (field: string): number =>
      Number([...reply.body.matchAll(new RegExp(`"${field}":(\\d+)`, "g"))].at(-1)?.[1] ?? 0);
    tally.modelCalls++;
    tally.replayed += Number(isReplayed);
    tally.promptTokens += last("prompt_tokens");
    tally.completionTokens += last("completion_tokens");
    return reply;
  }

  async function forward(path: string, body?: string): Promise<Recorded> {
    const request = body ? { method: "POST", body, headers: { "content-type": "application/json" } } : {};
    const response = await fetch(new URL(path, upstream), request);
    return { status: response.status, type: response.headers.get("content-type") ?? "", body: await response.text() };
  }

  const server = createServer(async (request, response) => {
    const [path, body] = [request.url ?? "", await text(request)];
    const reply = await (body ? complete(path, JSON.parse(body)) : forward(path));
    response.writeHead(reply.status, { "content-type": reply.type, server: "llama.cpp" }).end(reply.body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    callsSoFar: () => tally.modelCalls,
    takeTally() {
      const taken = tally;
      tally = empty();
      return taken;
    },
    stop: () => server.close().closeAllConnections(),
  };
}
