import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import pg from "pg";
import { log, logFault } from "@/lib/log";
import { startWorker } from "@/lib/start-worker";
import { lockFolder } from "./lock-folder";

export type Embedded = {
  /** The only connection. Hand this pool to every library, and never use it inside one of its own transactions. */
  pool: pg.Pool;
  close(): Promise<void>;
  /** Ends the database at once, which is the only way to stop a running query. Commits survive; open it again after. */
  kill(): Promise<void>;
};

const isWindows = process.platform === "win32";

/** Runs PGlite on a folder in a worker thread, behind a private local socket. It is started again if it dies. */
export async function openEmbedded(folder: string): Promise<Embedded> {
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  const unlock = lockFolder(folder);
  // A socket's path is limited to about 100 bytes, so it cannot lie under the data folder.
  const host = isWindows ? `//./pipe/askwarden-${randomUUID()}` : mkdtempSync(join(tmpdir(), "askwarden-"));
  const pool = singleConnection(host);
  let worker: Worker | undefined;
  let ending: Promise<void> | undefined;

  // After such an error, a full disk's for one, a server would end the process. PGlite hangs.
  pool.on("connect", (client) =>
    (client as pg.PoolClient & pg.Client).connection.on("errorMessage", (error: pg.DatabaseError) => {
      if (error.severity !== "PANIC" && error.severity !== "FATAL") return;
      log().error({ reason: error.message }, "The embedded database failed, and is being started again");
      void worker?.terminate();
    }),
  );

  async function start(): Promise<void> {
    const socket = `${host}/.s.PGSQL.5432`;
    if (!isWindows) rmSync(socket, { force: true });
    worker = startWorker("lib/store/embedded/worker.ts", { folder, socket });
    await once(worker, "message");
    worker.on("error", (error) => logFault(error, "The embedded database stopped"));
    worker.once("exit", recover);
  }

  async function recover(): Promise<void> {
    if (ending) return;
    await start().catch((error: unknown) => {
      logFault(error, "The embedded database could not be started again");
      return sleep(2000).then(recover);
    });
  }

  function end(stop: () => Promise<unknown> | undefined): Promise<void> {
    ending ??= (async () => {
      await stop();
      if (!isWindows) rmSync(host, { recursive: true, force: true });
      unlock();
    })();
    return ending;
  }

  async function shutDown(): Promise<void> {
    await pool.end();
    if (!worker || worker.threadId < 0) return;
    worker.postMessage("close");
    await once(worker, "exit");
  }

  const kill = (): Promise<void> => end(() => worker?.terminate());
  await start().catch(async (error: unknown) => {
    await kill();
    throw error;
  });
  return { pool, close: () => end(shutDown), kill };
}

function singleConnection(host: string): pg.Pool {
  const pool = new pg.Pool({
    host,
    port: 5432,
    user: "postgres",
    database: "postgres",
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  });
  // A lost connection fails the query that was using it; nothing else needs to hear of it.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  // pg reconnects after any failed query, and the socket would turn the new connection away while the old one closes.
  pool.query = (async (query: pg.QueryConfig, values?: unknown[]) => {
    const client = await pool.connect();
    return client.query(query, values).finally(() => client.release());
  }) as pg.Pool["query"];
  return pool;
}
