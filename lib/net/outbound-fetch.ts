import { Agent, EnvHttpProxyAgent, fetch as undiciFetch } from "undici";
import { singleton } from "@/lib/singleton";
import { isLoopback } from "./address";

export type OutboundRequest = {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
};

// Callers keep their own time limits, since a model on a small machine can think for longer than any default.
const limits = { headersTimeout: 0, bodyTimeout: 0, connect: { timeout: 8000 } };
const direct = singleton("net.direct", () => new Agent(limits));
const proxied = singleton("net.proxied", () => new EnvHttpProxyAgent(limits));

const causes: Record<string, string> = {
  ECONNREFUSED: "nothing is listening at its address",
  ENOTFOUND: "its host name was not found",
  EAI_AGAIN: "its host name could not be looked up",
  ECONNRESET: "the connection broke",
  UND_ERR_SOCKET: "the connection broke",
  ETIMEDOUT: "the connection timed out",
  UND_ERR_CONNECT_TIMEOUT: "the connection timed out",
  EHOSTUNREACH: "there is no route to it",
  ENETUNREACH: "there is no route to it",
};

/** `fetch` through HTTP_PROXY and HTTPS_PROXY, which Node's own ignores. It follows no redirect. */
export async function outboundFetch(url: string, request: OutboundRequest): Promise<Response> {
  const dispatcher = isLoopback(url) ? direct() : proxied();
  return (await undiciFetch(url, { ...request, dispatcher, redirect: "manual" })) as unknown as Response;
}

/** Why a connection failed. The reason sits at the end of a chain of errors that say only "fetch failed". */
export function networkCause(error: unknown): string {
  let last = error;
  while (last instanceof Error && last.cause instanceof Error) last = last.cause;
  const { code = "", message = "" } = last as NodeJS.ErrnoException;
  return causes[code] ?? message;
}
