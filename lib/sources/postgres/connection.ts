import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { isAppError } from "@/lib/errors";
import type { Connection } from "../adapter";
import { readCatalog } from "./catalog";
import { read } from "./read";

export type PostgresConnection = Connection & { client: pg.Client };

type Controls = { cancel(): Promise<void>; close(): void };

const cancelAttempts = 3;
const longestDrain = 2 ** 20;

/** A client as a Connection. A server and the embedded database differ only in how a query is cancelled. */
export async function wrapClient(client: pg.Client, controls: Controls): Promise<PostgresConnection> {
  let isBroken = false;
  let isClosed = false;
  let running: Promise<unknown> | undefined;
  const noteBroken = (): void => {
    isBroken = true;
  };
  const close = (): void => {
    if (!isClosed) controls.close();
    client.off("error", noteBroken);
    isClosed = true;
  };
  client.on("error", noteBroken);
  const typeNames = await readTypeNames(client).catch((error: unknown) => {
    close();
    throw error;
  });

  return {
    client,
    close,
    isOpen: () => !isBroken && !isClosed && client.getTransactionStatus() === "I",
    readCatalog: (schemas) => readCatalog(client, schemas),
    async read(query, collector) {
      const reading = read(client, query, collector, typeNames);
      running = reading.catch(() => {});
      try {
        await reading;
      } catch (error) {
        if (!isAppError(error)) noteBroken();
        throw error;
      } finally {
        running = undefined;
      }
    },
    async interrupt() {
      const { stream } = client.connection;
      let drained = 0;
      // Left to flow, the rest of a huge row would pile up in the driver.
      stream.on("data", (chunk: Buffer) => {
        drained += chunk.length;
        if (drained > longestDrain) stream.pause();
      });
      // A cancel that arrives between two statements is ignored.
      for (let attempt = 0; attempt < cancelAttempts; attempt++) {
        await controls.cancel();
        await Promise.race([running, sleep(200)]);
        if (!running || stream.isPaused()) break;
      }
      stream.destroy();
      close();
    },
  };
}

/** Tables' row types are left out: there are two for every table. */
async function readTypeNames(client: pg.Client): Promise<Map<number, string>> {
  const { rows } = await client.query<[number, string]>({
    rowMode: "array",
    text: `SELECT t.oid, pg_catalog.format_type(t.oid, NULL)
      FROM pg_catalog.pg_type t LEFT JOIN pg_catalog.pg_type element ON element.oid = t.typelem
      WHERE t.typtype <> 'c' AND element.typtype IS DISTINCT FROM 'c'`,
  });
  return new Map(rows);
}
