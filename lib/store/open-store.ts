import { randomUUID } from "node:crypto";
import { chmodSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { config } from "@/lib/config";
import { AppError, messageOf } from "@/lib/errors";
import { log } from "@/lib/log";
import { type Embedded, openEmbedded } from "./embedded/open-embedded";
import { PrismaClient } from "./generated/client";
import { keyId } from "./keys";
import { migrate } from "./migrate";
import { storePool, storeSlot } from "./store";

type Database = Pick<Embedded, "pool" | "close">;
type Installation = { id: string; keyId: string };

/** Connects, migrates, and makes `store()` work. */
export async function openStore(): Promise<void> {
  const { dataDir, storeUrl } = config();
  mkdirSync(dataDir, { recursive: true });
  chmodSync(dataDir, 0o700);
  const database = storeUrl ? await connect(storeUrl) : await openEmbedded(join(dataDir, "store"));
  try {
    // Before migrating too, so that a start with the wrong secret leaves the store untouched.
    await readInstallation(database.pool);
    await migrate(database.pool);
    const installationId = await claimInstallation(database.pool);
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
  // Prisma sends times without an offset, and the server would read them in its own zone.
  const pool = new pg.Pool({ connectionString, max: 10, connectionTimeoutMillis: 15_000, options: "-c timezone=UTC" });
  pool.on("error", (error) => log().warn({ reason: error.message }, "Lost a connection to the store"));
  pool.on("connect", (client) => client.on("error", () => {}));
  await pool.query("SELECT 1").catch((error: unknown) => {
    throw new AppError("unavailable", `Cannot reach the store at ASKWARDEN_STORE_URL: ${messageOf(error)}`);
  });
  return { pool, close: () => pool.end() };
}

async function claimInstallation(pool: pg.Pool): Promise<string> {
  const fresh: Installation = { id: randomUUID(), keyId: keyId() };
  await pool.query("INSERT INTO settings VALUES ('installation', $1) ON CONFLICT DO NOTHING", [fresh]);
  return ((await readInstallation(pool)) ?? fresh).id;
}

async function readInstallation(pool: pg.Pool): Promise<Installation | undefined> {
  if ((await pool.query("SELECT WHERE to_regclass('settings') IS NOT NULL")).rowCount === 0) return undefined;
  const { rows } = await pool.query<{ value: Installation }>("SELECT value FROM settings WHERE key = 'installation'");
  const installation = rows[0]?.value;
  if (installation && installation.keyId !== keyId()) {
    throw new AppError(
      "conflict",
      "The store was written with another secret. Nothing was changed.",
      "Set ASKWARDEN_SECRET to the one it was made with, or put back the data folder's `secret` file.",
    );
  }
  return installation;
}
