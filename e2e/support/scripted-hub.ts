import { createHash } from "node:crypto";
import type { ServerResponse } from "node:http";
import { type LoopbackServer, serveOnLoopback } from "./loopback-server";

type Send = (rest: Buffer, response: ServerResponse) => unknown;

export type ScriptedHub = LoopbackServer & {
  /** Served at every address. While undefined, the hub answers 403. */
  file?: Buffer;
  /** How the next requests for the bytes are answered, in order. After these, all at once. */
  sends: Send[];
  ignoresRanges: boolean;
  /** The first byte that each request for the bytes asked for. */
  starts: number[];
};

/** A model hub on loopback. Like the real one, it redirects to a file's bytes and gives their SHA-256 on the way. */
export async function startScriptedHub(): Promise<ScriptedHub> {
  const server = await serveOnLoopback((request, response) => {
    const { file } = hub;
    if (!file) return response.writeHead(403).end();
    if (request.url?.includes("/resolve/main/")) {
      const sha256 = createHash("sha256").update(file).digest("hex");
      return response
        .writeHead(302, { location: "/bytes", "x-linked-etag": `"${sha256}"`, "x-linked-size": file.length })
        .end();
    }
    const asked = Number(/\d+/.exec(request.headers.range ?? "0")?.[0]);
    const rest = file.subarray(hub.ignoresRanges ? 0 : asked);
    response.writeHead(rest.length < file.length ? 206 : 200, { "content-length": rest.length });
    if (request.method === "HEAD") return response.end();
    hub.starts.push(asked);
    const send = hub.sends.shift();
    return send ? send(rest, response) : response.end(rest);
  });
  const hub: ScriptedHub = { ...server, sends: [], ignoresRanges: false, starts: [] };
  return hub;
}
