import { once } from "node:events";
import { AppError, isAppError, messageOf } from "@/lib/errors";
import { log } from "@/lib/log";
import { type Connection, connectTimeoutMs, type Query, type Rows } from "./adapter";
import { createCollector } from "./collector";
import { cancelled, timedOut } from "./failures";
import type { Pool } from "./pool";

export type Limits = {
  maxRows: number;
  maxBytes: number;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Connections are shared fairly between users. */
  userId: string;
  /** An IANA name. Left out, the database's own time zone holds. */
  timeZone?: string;
};

type Watch = { signal: AbortSignal; reason: Promise<AppError>; end(): void };

/** The server keeps the time limit itself where it can. This is for one that cannot, or that has gone silent. */
const graceMs = 250;

/** The wait for a connection is as long as the time limit, but leaves time to open one. */
const shortestWaitMs = connectTimeoutMs + 5000;

/** Waits for a connection and runs a query on it, within the limits and until Stop. */
export async function runOnPool(pool: Pool, query: Pick<Query, "sql" | "catalog">, limits: Limits): Promise<Rows> {
  // Both protocols end a string at NUL, so the server would run less than was validated.
  if (query.sql.includes("\0")) throw new AppError("query_failed", "A query cannot hold a NUL character.");
  const patience = watch(limits.signal, Math.max(limits.timeoutMs, shortestWaitMs), busy);
  const work = (connection: Connection): Promise<Rows> => {
    patience.end();
    patience.signal.throwIfAborted();
    return read(connection, query, limits);
  };
  try {
    // The race is for a Stop that comes while a connection is being made.
    return await Promise.race([
      pool.use(limits.userId, patience.signal, work),
      patience.reason.then((error) => Promise.reject(error)),
    ]);
  } catch (error) {
    if (isAppError(error) && error.code !== "invalid") throw error;
    log().warn({ error: messageOf(error) }, "A source could not be reached");
    const hint = "Try again in a moment. If it lasts, an admin can see why by refreshing the source.";
    throw new AppError("unavailable", "The database cannot be reached, or the connection to it was lost.", hint);
  } finally {
    patience.end();
  }
}

async function read(connection: Connection, query: Pick<Query, "sql" | "catalog">, limits: Limits): Promise<Rows> {
  const { maxRows, maxBytes, timeoutMs, timeZone } = limits;
  const collector = createCollector(maxRows, maxBytes);
  const stop = watch(limits.signal, timeoutMs + graceMs, () => timedOut(timeoutMs));
  try {
    const outcome = await Promise.race([
      connection.read({ ...query, maxRows, timeoutMs, timeZone }, collector).then(() => "finished"),
      collector.overflowed.then(() => "overflowed"),
      stop.reason.then(() => "stopped"),
    ]);
    if (outcome !== "finished") await connection.interrupt();
    if (outcome === "stopped") throw stop.signal.reason;
    return collector.result();
  } finally {
    stop.end();
  }
}

/** A signal that aborts on Stop or after a time, with the AppError that says which. */
function watch(stop: AbortSignal | undefined, ms: number, late: () => AppError): Watch {
  const controller = new AbortController();
  const reason = once(controller.signal, "abort").then(() => controller.signal.reason);
  const onStop = (): void => controller.abort(cancelled());
  const timer = setTimeout(() => controller.abort(late()), ms);
  if (stop?.aborted) onStop();
  stop?.addEventListener("abort", onStop);
  return {
    signal: controller.signal,
    reason,
    end() {
      clearTimeout(timer);
      stop?.removeEventListener("abort", onStop);
    },
  };
}

function busy(): AppError {
  return new AppError("unavailable", "The database is busy with other queries.", "Try again in a moment.");
}
