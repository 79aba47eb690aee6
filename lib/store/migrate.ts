import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { config } from "@/lib/config";
import { AppError } from "@/lib/errors";
import { inTransaction } from "./transaction";

// Prisma's own lock and history table, so that its command line accepts what was applied here.
const prismaLock = 72707369;
const createHistory = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;
const recordApplied = `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
  VALUES ($1, $2, $3, now(), 1)`;

type Client = Pick<pg.Pool, "query">;

/** Applies the migrations that the database lacks: all of them, or none. */
export function migrate(pool: pg.Pool): Promise<void> {
  return inTransaction(pool, (client) => applyMigrations(client, knownMigrations()));
}

/** Applies those of the wanted migrations that are lacking, in the caller's transaction. */
export async function applyMigrations(client: Client, wanted: string[]): Promise<void> {
  await client.query(`SELECT pg_advisory_xact_lock(${prismaLock}); ${createHistory}`);
  const applied = await appliedMigrations(client);
  requireKnown(applied, "store");
  for (const name of wanted.filter((name) => !applied.includes(name)).sort()) {
    const sql = readFileSync(join(migrationsFolder(), name, "migration.sql"), "utf8");
    await client.query(sql);
    await client.query(recordApplied, [randomUUID(), createHash("sha256").update(sql).digest("hex"), name]);
  }
}

export async function appliedMigrations(client: Client): Promise<string[]> {
  const { rows } = await client.query("SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1");
  return rows.map(({ name }) => name);
}

export function requireKnown(migrations: string[], what: "store" | "backup"): void {
  const known = knownMigrations();
  const unknown = migrations.find((name) => !known.includes(name));
  if (!unknown) return;
  throw new AppError(
    "conflict",
    `The ${what} has a migration that this Askwarden does not know (${unknown}). Nothing was changed.`,
    "It was written by a newer release or by another program. Upgrade Askwarden.",
  );
}

export function migrationsFolder(): string {
  return join(config().home, "prisma", "migrations");
}

function knownMigrations(): string[] {
  return readdirSync(migrationsFolder()).filter((name) => /^\d{14}_/.test(name));
}
