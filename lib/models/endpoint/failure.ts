import { AppError, messageOf } from "@/lib/errors";
import { networkCause } from "@/lib/net/outbound-fetch";
import type { Endpoint } from "./endpoint-model";

export type Failure = {
  status?: number;
  /** The server's own words, without the key. */
  said: string;
  /** Worth another try. */
  passing: boolean;
  retryAfterMs?: number;
  /** What the asker is told if this is the end of it. */
  error: AppError;
};

type ClientError = { status?: number; headers?: Headers; code?: string; param?: string; error?: unknown };

/** Makes sense of whatever the client threw. */
export function failureOf(thrown: unknown, { settings, key }: Endpoint): Failure {
  const { status, headers, code, param, error: body } = thrown as ClientError;
  const words = messageOf(thrown)
    .replace(/^\d{3} |\s*Troubleshooting URL:.*$/gs, "")
    .replace(/^\s*<.*/s, "(a web page, not an API reply)");
  const said = withoutKey([words, param && !words.includes(param) ? `(${param})` : ""].join(" ").trim(), key);
  const brief = said.replace(/\s+/g, " ").slice(0, 300);
  const model = `The model ${settings.model}`;

  function failure(passing: boolean, message: string, hint?: string): Failure {
    const error = new AppError(status === 429 ? "rate_limited" : "unavailable", message, hint);
    return { status, said, passing, retryAfterMs: retryAfter(headers), error };
  }

  if (!status && body) return failure(true, `${model} failed while answering: ${brief}`);
  if (thrown instanceof SyntaxError) return failure(true, `${model} sent a reply that could not be read.`);
  if (!status) return failure(true, `${model} could not be reached: ${withoutKey(networkCause(thrown), key)}.`);
  if (status < 400) return failure(false, `${model} redirects to another address (${status}), which is not followed.`);
  // The server's words are left out, as they often quote part of the key.
  if (status === 401) return failure(false, `${model} did not accept the key (401).`);
  if (status === 404) return failure(false, `${model} was not found at its address (404): ${brief}`);
  if (status === 402 || code === "insufficient_quota") return failure(false, `${model} is out of credit (${status}).`);
  if (status === 429) return failure(true, `${model} is over its rate limit (429).`, "Try again in a minute.");
  if (status === 408 || status >= 500) return failure(true, `${model} failed (${status}): ${brief}`);
  return failure(false, `${model} refused the request (${status}): ${brief}`);
}

/** Whether the server said that the prompt is too long, and the size of its context if it named one. */
export function overflowIn({ status, said }: Failure): { limit?: number } | undefined {
  const tooLong = /context[ _](length|size|window)|max_model_len|(prompt|input) is too long|input tokens exceed/i;
  if (status === 429 || !(status === 413 || tooLong.test(said))) return undefined;
  const limit = /(?:context (?:length|size|window)|limit|max_model_len)(?: is| of|=)?(?: only)? ?\(?(\d{4,})/i.exec(
    said,
  );
  return { limit: limit ? Number(limit[1]) : undefined };
}

function retryAfter(headers: Headers | undefined): number | undefined {
  const milliseconds = Number(headers?.get("retry-after-ms"));
  if (milliseconds > 0) return milliseconds;
  const value = headers?.get("retry-after");
  if (!value) return undefined;
  const wait = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

function withoutKey(text: string, key: string | undefined): string {
  // Stand-ins such as "none" are no secret, and are common words.
  return key && key.length > 6 ? text.replaceAll(key, "[key]") : text;
}
