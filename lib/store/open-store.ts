import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { config } from "@/lib/config";
import { AppError, messageOf } from "@/lib/errors";
import { log } from "@/lib/log";
import { type Embedded, openEmbedded } from "./embedded/open-embedded";
import { PrismaClient } from "./generated/client";
import { claimInstallation, readInstallation } from "./installation";
import { migrate } from "./migrate";
import { connectionName } from "./retire-secret";
import { storePool, storeSlot } from "./store";

export type Database = Pick<Embedded, "pool" | "close">;

/** Connects, migrates, and makes `store()` work. */
export async function openStore(): Promise<void> {
  const database = await connectToStore();
  try {
    // Before migrating too, so that a start with the wrong secret leaves the store untouched.
    await readInstallation(database.pool);
    await migrate(database.pool);
    const { id: installationId } = await claimInstallation(database.pool);
    const prisma = new PrismaClient({
      adapter: new PrismaPg(database.pool),
      transactionOptions: { maxWait: 30_000, timeout: 60_000 },
    });
    storeSlot().open = { prisma, installationId, ...database };
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** The store's database as it is, which may be empty. */
export function connectToStore(): Promise<Database> {
  const { dataDir, storeUrl } = config();
  mkdirSync(dataDir, { recursive: true });
  chmodSync(dataDir, 0o700);
  return storeUrl ? connect(storeUrl) : openEmbedded(join(dataDir, "store"));
}

export async function closeStore(): Promise<void> {
  const { open } = storeSlot();
  storeSlot().open = undefined;
  await open?.close();
}

/** PGlite has no autovacuum and no checkpointer, so without this its folder only ever grows. */
export async function tidyStore(): Promise<void> {
  if (config().storeUrl) return;
  await storePool().query("VACUUM (ANALYZE)");
  await storePool().query("CHECKPOINT");
}

async function connect(connectionString: string): Promise<Database> {
  const pool = new pg.Pool({
    connectionString,
    application_name: connectionName(),
    max: 10,
    connectionTimeoutMillis: 15_000,
    // Without these, a query to a server that vanished in a failover would hold its connection for hours.
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    // Prisma sends times without an offset, and the server would read them in its own zone.
    options: "-c timezone=UTC",
  });
  pool.on("error", (error) => log().warn({ reason: error.message }, "Lost a connection to the store"));
  pool.on("connect", (client) => client.on("error", () => {}));
  await pool.query("SELECT 1").catch((error: unknown) => {
    throw new AppError("unavailable", `Cannot reach the store at ASKWARDEN_STORE_URL: ${messageOf(error)}`);
  });
  return { pool, close: () => pool.end() };
}
