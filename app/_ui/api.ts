import type { ErrorCode } from "@/lib/errors";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
type Options = { headers?: Record<string, string>; signal?: AbortSignal };

/** The API's `{error: {code, message, hint}}`, or "offline" when no reply of Askwarden's came. */
export type ApiError = Error & { name: "ApiError"; code: ErrorCode | "offline"; status: number; hint?: string };

/** A proxy, or Node itself, refuses a request with these before Askwarden can say why. */
const overSize = [413, 414, 431];
const tooLarge = {
  code: "too_large",
  message: "The request is too large for the server, or a proxy before it.",
} as const;

/** Calls the JSON API at a path under /api/v1. A Blob is sent as its bytes. A failure throws an `ApiError`. */
export async function api<Reply = unknown>(
  method: Method,
  path: string,
  body?: unknown,
  options?: Options,
): Promise<Reply> {
  const response = await apiResponse(method, path, body, options);
  return (response.status === 204 ? undefined : await response.json()) as Reply;
}

/** `api` for a reply that is not JSON, such as a stream or a file. */
export async function apiResponse(
  method: Method,
  path: string,
  body?: unknown,
  options: Options = {},
): Promise<Response> {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers: { ...(isJson && { "content-type": "application/json" }), ...options.headers },
    body: isJson ? JSON.stringify(body) : body,
    signal: options.signal,
  }).catch((error: unknown) => {
    throw options.signal?.aborted ? error : apiError(0);
  });
  if (response.ok) return response;
  const reply = await response.json().catch(() => undefined);
  throw apiError(response.status, reply?.error ?? (overSize.includes(response.status) ? tooLarge : undefined));
}

export function isApiError(error: unknown): error is ApiError {
  return error instanceof Error && error.name === "ApiError";
}

/** Whether the same request may succeed later. */
export function mayPass(error: unknown): boolean {
  return isApiError(error) && (error.status === 0 || error.status >= 500);
}

export function apiError(status: number, failure?: Pick<ApiError, "code" | "message" | "hint">): ApiError {
  const fields = { name: "ApiError", status, code: failure?.code ?? "offline", hint: failure?.hint } as const;
  return Object.assign(new Error(failure?.message ?? "The server cannot be reached."), fields);
}
