import { type ErrorCode, isAppError, messageOf } from "./errors";

/** An `AppError` as plain data, which can be sent from the process that reads an upload. */
export type ReadingFailure = { code: ErrorCode; message: string; hint?: string };

export function readingFailure(error: unknown): ReadingFailure {
  if (isAppError(error)) return { code: error.code, message: error.message, hint: error.hint };
  return { code: "invalid", message: `The file could not be read: ${messageOf(error)}` };
}
