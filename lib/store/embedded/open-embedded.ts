import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import pg from "pg";
import { log, logFault } from "@/lib/log";
import { startWorker } from "@/lib/start-worker";
import { lockFolder } from "./lock-folder";
import { WorkerSocket } from "./worker-socket";

export type Embedded = {
  /** The only connection. Hand this pool to every library, and never use it inside one of its own transactions. */
  pool: pg.Pool;
  close(): Promise<void>;
  /** Ends the database at once, which is the only way to stop a running query. Commits survive; open it again after. */
  kill(): Promise<void>;
};

/** Runs PGlite on a folder in a worker thread. It is started again if it dies. */
export async function openEmbedded(folder: string): Promise<Embedded> {
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 });
  const unlock = lockFolder(folder);
  const pool = singleConnection(() => new WorkerSocket(ready));
  let worker: Worker | undefined;
  let ready: Worker | undefined;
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
    worker = startWorker("lib/store/embedded/worker.ts", folder);
    await once(worker, "message");
    worker.on("error", (error) => logFault(error, "The embedded database stopped"));
    ready = worker.once("exit", recover);
  }

  async function recover(): Promise<void> {
    ready = undefined;
    if (ending) return;
    await start().catch((error: unknown) => {
      logFault(error, "The embedded database could not be started again");
      return sleep(2000).then(recover);
    });
  }

  function end(stop: () => Promise<unknown> | undefined): Promise<void> {
    ending ??= (async () => {
      await stop();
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

function singleConnection(stream: () => WorkerSocket): pg.Pool {
  const pool = new pg.Pool({
    stream,
    user: "postgres",
    database: "postgres",
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  });
  // A lost connection fails the query that was using it; nothing else needs to hear of it.
  return pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
}
