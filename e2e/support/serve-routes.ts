import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type LoopbackServer, serveOnLoopback } from "./loopback-server";

const root = fileURLToPath(new URL("../../app/api/v1", import.meta.url));

/** The API's own route handlers on a loopback port, in this process and with no build. Replies are not streamed. */
export async function serveRoutes(): Promise<LoopbackServer> {
  const routes = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith("route.ts"))
    .sort((a, b) => a.split("[").length - b.split("[").length)
    .map((file) => {
      const path = file
        .replaceAll("\\", "/")
        .replace("/route.ts", "")
        .replace(/\[(\w+)\]/g, "(?<$1>[^/]+)");
      return { file, pattern: new RegExp(`^/api/v1/${path}$`) };
    });

  return serveOnLoopback(async (incoming, outgoing) => {
    const url = new URL(incoming.url ?? "", "http://127.0.0.1");
    const { method = "GET" } = incoming;
    const found = routes.find(({ pattern }) => pattern.test(url.pathname));
    const handler = found && (await import(pathToFileURL(join(root, found.file)).href))[method];
    if (!handler) return void outgoing.writeHead(404).end();
    const params = { ...found.pattern.exec(decodeURIComponent(url.pathname))?.groups };
    const body = method === "GET" ? undefined : new Uint8Array(await buffer(incoming));
    const request = new Request(url, { method, body, headers: incoming.headers as Record<string, string> });
    const response: Response = await handler(request, { params: Promise.resolve(params) });
    outgoing
      .writeHead(response.status, Object.fromEntries(response.headers))
      .end(Buffer.from(await response.arrayBuffer()));
  });
}
