import { AppError } from "@/lib/errors";

const longestMessage = 500;

export function timedOut(timeoutMs: number): AppError {
  const message = `The query was stopped at the time limit of ${timeoutMs / 1000} s.`;
  return new AppError("timeout", message, "Narrow it, with a filter on an indexed column or a shorter period.");
}

export function cancelled(): AppError {
  return new AppError("cancelled", "The query was stopped.");
}

/** A message can quote a value, of any length. */
export function queryFailed(message: string): AppError {
  return new AppError(
    "query_failed",
    message.length > longestMessage ? `${message.slice(0, longestMessage)}…` : message,
  );
}

/** In place of the database's own words, which name the login, or a table behind a view. */
export function loginLacksAccess(): AppError {
  const hint = "An admin can grant it in the database, or refresh the source.";
  return new AppError("query_failed", "The source's login may not read something that this query needs.", hint);
}
