import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type pg from "pg";
import { systemActor } from "@/lib/access/actor";
import { checkpointFile, writeCheckpoint } from "@/lib/audit/checkpoints";
import { record } from "@/lib/audit/record";
import { config } from "@/lib/config";
import { AppError } from "@/lib/errors";
import { closeFilesDatabase, hasFilesDatabase, withFilesDatabase } from "@/lib/sources/files-database";
import { secretFile } from "@/lib/store/keys";
import { applyMigrations, requireKnown } from "@/lib/store/migrate";
import { closeStore, connectToStore, type Database, openStore } from "@/lib/store/open-store";
import { type Header, readBackupFile } from "./backup-file";
import { type Clients, type Loaded, loadEntries } from "./load-entries";
import { exactValues } from "./tables";

export type Restored = Loaded & Pick<Header, "installation" | "madeAt">;

const anyTable = `
  SELECT c.oid::regclass::text AS name FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
  WHERE relkind IN ('r', 'p') AND nspname !~ '^pg_|^information_schema$' LIMIT 1`;

/** Fills the empty databases that the settings name, with no server running on them. It does all of it or nothing. */
export async function restoreBackup(file: string, onTable?: (name: string) => void): Promise<Restored> {
  if (!config().secret && !existsSync(secretFile())) {
    const hint = "Set ASKWARDEN_SECRET, or copy the old data folder's `secret` file into the new one.";
    throw new AppError("invalid", "A backup does not hold its secret, and none was given.", hint);
  }
  // The seal is checked before anything is made, and before any statement in the file is run.
  const header = await readBackupFile(file);
  refuseMisfit(header);
  const loaded = await intoEmptyDatabases(header.hasFiles, async (clients) => {
    await applyMigrations(clients.store, header.migrations);
    return loadEntries(file, clients, onTable);
  });

  const { installation, madeAt } = header;
  await openStore();
  try {
    await record({ actor: systemActor, kind: "admin", details: { action: "backup.restore", madeAt, ...loaded } });
    await writeCheckpoint();
  } finally {
    await closeStore();
  }
  return { installation, madeAt, ...loaded };
}

function refuseMisfit({ migrations, hasFiles, installation }: Header): void {
  requireKnown(migrations, "backup");
  if (hasFiles && !hasFilesDatabase()) {
    const hint = "Set ASKWARDEN_FILES_URL to a second empty database.";
    throw new AppError("invalid", "The backup has uploaded tables or the demo, and there is no place for them.", hint);
  }
  // It is the proof of what the log held after the backup, and would rightly call the restored log cut short.
  if (existsSync(checkpointFile(installation))) {
    const message = `The data folder is not empty: it has ${checkpointFile(installation)}. Nothing was changed.`;
    throw new AppError("conflict", message, "Set ASKWARDEN_DATA_DIR to a new folder.");
  }
}

async function intoEmptyDatabases<T>(hasFiles: boolean, load: (clients: Clients) => Promise<T>): Promise<T> {
  const newFolders = ["store", "files"].map((name) => join(config().dataDir, name)).filter((path) => !existsSync(path));
  const database = await connectToStore();
  try {
    return await loadAndCommit(database, hasFiles, load).finally(closeFilesDatabase).finally(database.close);
  } catch (error) {
    for (const path of newFolders.flatMap((folder) => [folder, `${folder}.lock`])) {
      rmSync(path, { recursive: true, force: true });
    }
    throw error;
  }
}

/** The store commits last, so a store that has anything in it has everything. */
async function loadAndCommit<T>(
  { pool }: Database,
  hasFiles: boolean,
  load: (clients: Clients) => Promise<T>,
): Promise<T> {
  const store = await pool.connect();
  try {
    await beginOnEmpty(store, "store");
    const withFiles = async (files: pg.ClientBase): Promise<T> => {
      await beginOnEmpty(files, "files database");
      const value = await load({ store, files });
      await files.query("ANALYZE; COMMIT");
      return value;
    };
    const value = hasFiles ? await withFilesDatabase(withFiles) : await load({ store });
    await store.query("ANALYZE; COMMIT");
    return value;
  } catch (error) {
    await store.query("ROLLBACK").catch(() => {});
    throw error;
  } finally {
    store.release();
  }
}

async function beginOnEmpty(client: pg.ClientBase, what: string): Promise<void> {
  await client.query(`BEGIN; ${exactValues}`);
  const [table] = (await client.query(anyTable)).rows;
  if (!table) return;
  const hint = "Restore into a new data folder or new databases, before a server has started on them.";
  throw new AppError(
    "conflict",
    `The ${what} is not empty: it has the table ${table.name}. Nothing was changed.`,
    hint,
  );
}
