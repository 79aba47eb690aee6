import { Blob } from "node:buffer";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Agent, fetch, type Response } from "undici";
import { config } from "@/lib/config";
import { AppError, type ErrorCode } from "@/lib/errors";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
type Failure = { error?: { code: ErrorCode; message: string; hint?: string } };

// A local model can think for longer than the five minutes that fetch allows by default.
const patient = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** One call to the server's API. `path` is under /api/v1. Bytes are sent as they are, and anything else as JSON. */
export async function callApi<T>(method: Method, path: string, body?: unknown): Promise<T> {
  const response = await requestApi(method, path, body);
  return (response.status === 204 ? undefined : await response.json()) as T;
}

/** The same, for a reply that is not JSON. A failure is thrown as the `AppError` that the server made. */
export async function requestApi(method: Method, path: string, body?: unknown, accept = "*/*"): Promise<Response> {
  const { url } = config();
  const isBytes = body instanceof Uint8Array || body instanceof Blob;
  const response = await fetch(`${url}/api/v1${path}`, {
    method,
    headers: {
      accept,
      authorization: `Bearer ${await token()}`,
      "content-type": isBytes ? "application/octet-stream" : "application/json",
    },
    body: isBytes ? body : JSON.stringify(body),
    redirect: "manual",
    dispatcher: patient,
  }).catch(() => {
    const hint = "Start it with `askwarden serve`, or set ASKWARDEN_URL to where it runs.";
    throw new AppError("unavailable", `Askwarden does not answer at ${url}.`, hint);
  });
  if (response.ok) return response;
  const { error } = (await response.json().catch(() => ({}))) as Failure;
  if (error?.message) throw new AppError(error.code, error.message, error.hint);
  throw new AppError("unavailable", `${url} answered with HTTP ${response.status}.`, "Is ASKWARDEN_URL right?");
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
