import type pg from "pg";
import type { Caller } from "@/lib/audit/event";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { filesPool, filesState } from "./files-pool";
import { readCatalogOf } from "./read-catalog";
import { requireSource } from "./registry";
import type { Source } from "./source";
import { sourceEntry, tableDetails } from "./source-entry";
import { findRow, isUnchanged, type Settings, writeSource } from "./stored-source";

export { hasFilesDatabase } from "./files-pool";

/**
 * Lends a connection to the database of uploaded tables and the demo, for Askwarden's own writes. The work begins and
 * commits its own transaction; if it fails, that is rolled back. Embedded, queries wait meanwhile, so the work
 * must not run one, nor save a source.
 */
export function withFilesDatabase<T>(work: (client: pg.ClientBase) => Promise<T>): Promise<T> {
  return filesPool().use("writes", undefined, async ({ client }) => {
    try {
      const value = await work(client);
      if (client.getTransactionStatus() !== "I") throw new Error("A write to the files database was not committed.");
      return value;
    } catch (error) {
      await client.query("ROLLBACK").catch(() => {});
      throw error;
    }
  });
}

/**
 * Makes some schemas of the files database a source, or reads them again. An admin's settings for it are kept.
 * `rowsChanged` gives it a new version even if the catalog is the same, so that nothing learnt of the old rows serves.
 */
export async function saveBuiltInSource(
  name: string,
  { schemas, description, rowsChanged }: { schemas: string[]; description?: string; rowsChanged?: boolean },
  actor: Caller,
): Promise<Source> {
  const before = await findRow(name);
  if (before?.encryptedAddress) throw new AppError("conflict", `A connected database is already named "${name}".`);
  const settings: Settings = {
    dialect: "postgres",
    target: "built-in",
    address: "built-in",
    encryptedAddress: null,
    schemas,
    description: description ?? before?.description ?? null,
    functions: before?.functions ?? [],
    keepValuesLocal: before?.keepValuesLocal ?? false,
  };
  const catalog = await readCatalogOf(settings);
  if (rowsChanged || !isUnchanged(before, settings, catalog)) {
    const change = { action: "source.save", subject: name, before, after: settings };
    await audited(sourceEntry(actor, change, tableDetails(catalog)), () => writeSource(name, settings, catalog));
  }
  return requireSource(name);
}

/** PGlite has no autovacuum and no checkpointer. A database that nobody has opened has nothing new to tidy. */
export async function tidyFilesDatabase(): Promise<void> {
  if (!filesState().embedded) return;
  await withFilesDatabase(async (client) => {
    await client.query("VACUUM (ANALYZE)");
    await client.query("CHECKPOINT");
  });
}

/** Waits for the work under way on the embedded database, which is at most a query's time limit. */
export async function closeFilesDatabase(): Promise<void> {
  const state = filesState();
  const { pool, embedded } = state;
  state.pool = undefined;
  state.embedded = undefined;
  pool?.close();
  await embedded?.close();
}
