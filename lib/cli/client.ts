import { Blob } from "node:buffer";
import { readFile } from "node:fs/promises";
import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { join } from "node:path";
import { json, text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { config } from "@/lib/config";
import { AppError, type ErrorCode } from "@/lib/errors";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
type Failure = { error?: { code: ErrorCode; message: string; hint?: string } };

/** One call to the server's API. `path` is under /api/v1. Bytes are sent as they are, and anything else as JSON. */
export async function callApi<T>(method: Method, path: string, body?: unknown): Promise<T> {
  const response = await requestApi(method, path, body);
  const reply = await text(response);
  return reply ? JSON.parse(reply) : (undefined as T);
}

/** The same, for a reply that is not JSON. A failure is thrown as the `AppError` that the server made. */
export async function requestApi(
  method: Method,
  path: string,
  body?: unknown,
  accept = "*/*",
): Promise<IncomingMessage> {
  const { url } = config();
  const isBytes = body instanceof Uint8Array || body instanceof Blob;
  const content = new Blob([isBytes ? (body as Uint8Array<ArrayBuffer> | Blob) : (JSON.stringify(body) ?? "")]);
  const headers = {
    accept,
    authorization: `Bearer ${await token()}`,
    "content-type": isBytes ? "application/octet-stream" : "application/json",
    "content-length": content.size,
  };
  const response = await send(new URL(`${url}/api/v1${path}`), method, headers, content).catch(() => {
    const hint = "Start it with `askwarden serve`, or set ASKWARDEN_URL to where it runs.";
    throw new AppError("unavailable", `Askwarden does not answer at ${url}.`, hint);
  });
  const { statusCode = 0 } = response;
  if (statusCode < 300) return response;
  const { error } = ((await json(response).catch(() => undefined)) ?? {}) as Failure;
  if (error?.message) throw new AppError(error.code, error.message, error.hint);
  throw new AppError("unavailable", `${url} answered with HTTP ${statusCode}.`, "Is ASKWARDEN_URL right?");
}

/** Not by fetch, which is slow to load, and gives up after five minutes of a local model's thinking. */
async function send(url: URL, method: Method, headers: OutgoingHttpHeaders, content: Blob): Promise<IncomingMessage> {
  const { request } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method, headers }, resolve).on("error", reject);
    pipeline(content.stream(), outgoing).catch(reject);
  });
}

/** A query string, with its `?`, of the fields that have a value. */
export function queryOf(fields: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return `?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

async function token(): Promise<string> {
  const { token, dataDir } = config();
  const file = join(dataDir, "admin-token");
  const found = token ?? (await readFile(file, "utf8").catch(() => undefined));
  if (found) return found.trim();
  throw new AppError("unauthenticated", `There is no token at ${file}.`, "Set ASKWARDEN_TOKEN or ASKWARDEN_DATA_DIR.");
}
