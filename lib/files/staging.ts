import { randomBytes } from "node:crypto";
import { readdir, readFile, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type pg from "pg";
import { from as copyFrom } from "pg-copy-streams";
import { config } from "@/lib/config";
import { logFault } from "@/lib/log";
import { hasFilesDatabase, withFilesDatabase } from "@/lib/sources/files-database";
import { quoteName } from "@/lib/sql/quote";
import type { RowEvent } from "./read/worker";
import { incomingFolder } from "./read-upload";

export type Staging = {
  take(event: RowEvent): Promise<void>;
  /** The name, in the staging schema, of the table that holds a sheet's rows. */
  tableOf(sheet: string): string;
  discard(): Promise<void>;
};

/** No source has this schema, so no query can reach it. */
export const stagingSchema = "askwarden_staging";

const abandonedAfterMs = 12 * 3600_000;
const schemaLock = 7_270_002;

/** Tables that fill out of sight. Each batch commits alone, so queries get their turns, and stopping one loses nothing. */
export function createStaging(): Staging {
  const prefix = `t${Date.now()}_${randomBytes(4).toString("hex")}`;
  const sheets: string[] = [];
  const tableOf = (sheet: string): string => `${prefix}_${sheets.indexOf(sheet)}`;
  return {
    tableOf,
    async take(event) {
      if (!sheets.includes(event.sheet)) sheets.push(event.sheet);
      const table = `${stagingSchema}.${tableOf(event.sheet)}`;
      if (event.kind === "rows") return withFilesDatabase((client) => copy(client, table, event.path));
      const columns = event.columns.map(({ name, type }) => `${quoteName(name, "postgres")} ${type}`);
      // IF NOT EXISTS does not hold against another session that is creating the same schema.
      const sql = `SELECT pg_advisory_xact_lock(${schemaLock}); CREATE SCHEMA IF NOT EXISTS ${stagingSchema};
        DROP TABLE IF EXISTS ${table}; CREATE TABLE ${table} (${columns.join()})`;
      await withFilesDatabase((client) => client.query(sql));
    },
    discard: () => drop(sheets.map(tableOf)).catch((error) => logFault(error, "A staging table could not be dropped")),
  };
}

/** Removes what imports left when their server died. */
export async function sweepImports(): Promise<void> {
  const before = Date.now() - abandonedAfterMs;
  for (const name of await readdir(incomingFolder()).catch(() => [])) {
    const folder = join(incomingFolder(), name);
    const found = await stat(folder).catch(() => undefined);
    if (found && found.mtimeMs < before) await rm(folder, { recursive: true, force: true });
  }
  if (!hasFilesDatabase()) return;
  const sql = "SELECT tablename AS name FROM pg_tables WHERE schemaname = $1";
  const { rows } = await withFilesDatabase((client) => client.query<{ name: string }>(sql, [stagingSchema]));
  await drop(rows.map(({ name }) => name).filter((name) => Number.parseInt(name.slice(1), 10) < before));
}

async function drop(tables: string[]): Promise<void> {
  const names = tables.map((table) => `${stagingSchema}.${quoteName(table, "postgres")}`);
  if (names.length > 0) await withFilesDatabase((client) => client.query(`DROP TABLE IF EXISTS ${names.join()}`));
}

async function copy(client: pg.ClientBase, table: string, path: string): Promise<void> {
  const { filesUrl, dataDir } = config();
  if (filesUrl) {
    await pipeline([await readFile(path)], client.query(copyFrom(`COPY ${table} FROM STDIN (ENCODING 'UTF8')`)));
    return rm(path);
  }
  // PGlite cannot take COPY from a connection, but it reads files in its own folder. We hold its only connection.
  const batch = join(dataDir, "files", "batch.copy");
  await rename(path, batch);
  await client.query(`COPY ${table} FROM 'batch.copy'`).finally(() => rm(batch));
}
