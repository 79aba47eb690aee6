import type { Caller } from "@/lib/audit/event";
import { record } from "@/lib/audit/record";
import { config } from "@/lib/config";
import { explanationOf, messageOf } from "@/lib/errors";
import { log } from "@/lib/log";
import { store } from "@/lib/store/store";
import type { Catalog } from "./catalog";
import { unloadSources } from "./loaded-sources";
import { readCatalogOf } from "./read-catalog";
import { sourceEntry, tableDetails } from "./source-entry";
import { catalogFields, findRow, isUnchanged, listRows, nextVersion, type Row } from "./stored-source";

/**
 * The scheduled job. It passes over sources that another replica has just refreshed, and those in the files database,
 * which change only through Askwarden. Only a change is recorded in the audit log.
 */
export async function refreshAllSources(actor: Caller): Promise<void> {
  const freshSince = Date.now() - (config().refreshMinutes * 60_000) / 2;
  for (const row of await listRows()) {
    if (!row.encryptedAddress || row.refreshedAt.getTime() > freshSince) continue;
    await refreshQuietly(row, actor);
  }
}

export async function refreshByName(name: string, actor: Caller): Promise<void> {
  const row = await findRow(name);
  if (row) await refreshQuietly(row, actor);
}

async function refreshQuietly(row: Row, actor: Caller): Promise<void> {
  const catalog = await refreshCatalog(row).catch((error: unknown) => {
    log().warn({ source: row.name, reason: messageOf(error) }, "A source could not be refreshed");
    return undefined;
  });
  if (!catalog) return;
  const details = { changed: true, ...tableDetails(catalog) };
  await record(sourceEntry(actor, { action: "source.refresh", subject: row.name }, details));
}

/** Lets go of the connections and catalogs of sources that were removed through another replica. */
export async function unloadRemovedSources(): Promise<void> {
  const rows = await listRows();
  unloadSources((name) => !rows.some((row) => row.name === name));
}

/** Reads the catalog again, unless it is given, and returns it if it changed. On failure the old one keeps serving. */
export async function refreshCatalog(row: Row, known?: Catalog): Promise<Catalog | undefined> {
  // If the source was pointed elsewhere while its catalog was being read, nothing is written.
  const where = { name: row.name, encryptedAddress: row.encryptedAddress, schemas: { equals: row.schemas } };
  const catalog =
    known ??
    (await readCatalogOf(row).catch(async (error: unknown) => {
      await store().source.updateMany({ where, data: { problem: explanationOf(error) } });
      throw error;
    }));
  const changed = !isUnchanged(row, {}, catalog);
  const data = changed
    ? { ...(await catalogFields(catalog)), version: await nextVersion() }
    : { refreshedAt: new Date(), problem: null };
  await store().source.updateMany({ where, data });
  return changed ? catalog : undefined;
}
