const statuses = {
  malformed: 400,
  unauthenticated: 401,
  forbidden: 403,
  refused: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  invalid: 422,
  query_failed: 422,
  timeout: 422,
  cancelled: 422,
  rate_limited: 429,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof statuses;

/** A failure whose message and hint are meant for the person who caused it. */
export class AppError extends Error {
  override readonly name = "AppError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** Next bundles a copy of this class into each route, so `instanceof` cannot be trusted. */
export function isAppError(error: unknown): error is AppError {
  return error instanceof Error && error.name === "AppError";
}

export function statusOf(code: ErrorCode): number {
  return statuses[code];
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The message with its hint, for where there is room for one text only. */
export function explanationOf(error: unknown): string {
  return isAppError(error) && error.hint ? `${error.message} ${error.hint}` : messageOf(error);
}
