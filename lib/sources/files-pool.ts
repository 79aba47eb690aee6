import { join } from "node:path";
import type pg from "pg";
import { config } from "@/lib/config";
import { AppError } from "@/lib/errors";
import { singleton } from "@/lib/singleton";
import { type Embedded, openEmbedded } from "@/lib/store/embedded/open-embedded";
import { parseAddress } from "./address";
import { connectProblem } from "./connect-problem";
import { createPool, type Pool } from "./pool";
import { connectToPostgres } from "./postgres/adapter";
import { kyselyOn, refuseStore } from "./postgres/catalog";
import { type PostgresConnection, wrapClient } from "./postgres/connection";

export const filesState = singleton<{ pool?: Pool<PostgresConnection>; embedded?: Embedded }>("files", () => ({}));

/** An embedded one beside a store on a server would differ from replica to replica. */
export function hasFilesDatabase(): boolean {
  return config().filesUrl !== undefined || config().storeUrl === undefined;
}

/**
 * Embedded, it has one connection, which queries and writes take in turns. So the kill that ends a query never meets a
 * write in progress.
 */
export function filesPool(): Pool<PostgresConnection> {
  if (!hasFilesDatabase()) {
    throw new AppError("unavailable", "There is no database for files and the demo.", "Set ASKWARDEN_FILES_URL.");
  }
  const { filesUrl } = config();
  const state = filesState();
  state.pool ??= filesUrl ? createPool(() => connectToServer(filesUrl)) : createPool(connectToEmbedded, 1, 1);
  return state.pool;
}

async function connectToServer(url: string): Promise<PostgresConnection> {
  const address = parseAddress(url);
  let connection: PostgresConnection | undefined;
  try {
    connection = await connectToPostgres(address);
    await refuseStore(kyselyOn(connection.client));
    return connection;
  } catch (error) {
    connection?.close();
    const { message, hint } = connectProblem(error, address);
    throw new AppError("invalid", `ASKWARDEN_FILES_URL: ${message}`, hint);
  }
}

async function connectToEmbedded(): Promise<PostgresConnection> {
  const state = filesState();
  // A query that was still waiting at shutdown must not open it again.
  if (!state.pool) throw new Error("The files database has been closed");
  state.embedded ??= await openEmbedded(join(config().dataDir, "files"));
  const { embedded } = state;
  const client = await embedded.pool.connect();
  return wrapClient(client as pg.PoolClient & pg.Client, {
    close: () => client.release(),
    // PGlite ignores both statement_timeout and cancel requests.
    cancel() {
      state.embedded = undefined;
      return embedded.kill();
    },
  });
}
