import { AppError, isAppError, messageOf, statusOf } from "@/lib/errors";
import { logFault } from "@/lib/log";

export function errorResponse(error: unknown): Response {
  const { code, message, hint } = explain(error);
  return Response.json({ error: { code, message, hint } }, { status: statusOf(code) });
}

/** What the caller may be told of any error. */
export function explain(error: unknown): AppError {
  if (isAppError(error)) return error;
  // PostgreSQL's text and jsonb hold no NUL, whichever field brought it.
  if (/invalid byte sequence for encoding|unsupported Unicode escape/.test(messageOf(error))) {
    return new AppError("malformed", "Text may not contain the NUL character.");
  }
  logFault(error, "A request failed");
  return new AppError("unavailable", "Askwarden could not finish the request.", "The server's log has the cause.");
}
