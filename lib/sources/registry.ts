import type { Caller } from "@/lib/audit/event";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { encrypt } from "@/lib/store/encryption";
import { store } from "@/lib/store/store";
import { parseAddress, targetOf } from "./address";
import { hasFilesDatabase } from "./files-pool";
import { sourceOf, unloadSources } from "./loaded-sources";
import { decryptAddress, readCatalogOf } from "./read-catalog";
import { refreshCatalog } from "./refresh";
import type { Source } from "./source";
import { sourceEntry, tableDetails } from "./source-entry";
import type { SourceInput } from "./source-input";
import { findRow, isUnchanged, listRows, nextVersion, type Row, type Settings, writeSource } from "./stored-source";

type Connection = Pick<Settings, "dialect" | "target" | "address" | "encryptedAddress" | "schemas">;

/** One round trip to the store, so another replica's change holds at once. Catalogs are kept by version. */
export async function listSources(): Promise<Source[]> {
  const rows = (await listRows()).filter(isUsable);
  const sources = await Promise.all(rows.map(async (row) => (await sourceOf(row)) ?? findSource(row.name)));
  return sources.filter((source) => source !== undefined);
}

export async function findSource(name: string): Promise<Source | undefined> {
  const row = await findRow(name);
  if (!row || !isUsable(row)) return undefined;
  return (await sourceOf(row)) ?? findSource(name);
}

export async function requireSource(name: string): Promise<Source> {
  return (await findSource(name)) ?? notFound(name);
}

/** Creates or replaces a source. Nothing is stored unless its catalog can be read. */
export async function saveSource(name: string, input: SourceInput, actor: Caller): Promise<Source> {
  const before = await findRow(name);
  const settings: Settings = {
    ...connectionOf(input, before),
    description: input.description || null,
    functions: input.functions ?? [],
    keepValuesLocal: input.keepValuesLocal ?? false,
  };
  await audited(
    sourceEntry(actor, { action: "source.save", subject: name, before, after: settings }),
    async () => {
      const catalog = await readCatalogOf(settings);
      if (before && isUnchanged(before, settings, catalog)) await refreshCatalog(before, catalog);
      else await writeSource(name, settings, catalog);
      return catalog;
    },
    tableDetails,
  );
  return requireSource(name);
}

/** Changes only what is given. Without a new address it does not connect, so it works while the database is down. */
export async function updateSource(name: string, changes: Partial<SourceInput>, actor: Caller): Promise<Source> {
  const before = (await findRow(name)) ?? notFound(name);
  const { url, ca, functions = before.functions, keepValuesLocal = before.keepValuesLocal } = changes;
  const description = changes.description ?? before.description ?? "";
  if (url !== undefined) return saveSource(name, { url, ca, description, functions, keepValuesLocal }, actor);
  const after = { description: description || null, functions, keepValuesLocal };
  if (isUnchanged(before, after)) return requireSource(name);
  const entry = sourceEntry(actor, { action: "source.save", subject: name, before, after: { ...before, ...after } });
  await audited(entry, async () => {
    const data = { ...after, version: await nextVersion() };
    const { count } = await store().source.updateMany({ where: { name, version: before.version }, data });
    if (count === 0) throw new AppError("conflict", "The source was changed meanwhile.", "Try again.");
  });
  return requireSource(name);
}

/** Forgets the source, and that roles were saved for it: a later one of its name is closed. Its database is not touched. */
export async function deleteSource(name: string, actor: Caller): Promise<void> {
  const before = (await findRow(name)) ?? notFound(name);
  await audited(sourceEntry(actor, { action: "source.delete", subject: name, before }), () =>
    store().$transaction([
      store().source.deleteMany({ where: { name } }),
      store().$executeRaw`UPDATE roles SET "sourceTargets" = "sourceTargets" - ${name}::text`,
    ]),
  );
  unloadSources((loadedName) => loadedName === name);
}

export async function refreshSource(name: string, actor: Caller): Promise<Source> {
  const row = (await findRow(name)) ?? notFound(name);
  await audited(
    sourceEntry(actor, { action: "source.refresh", subject: name }),
    () => refreshCatalog(row),
    (catalog) => ({ changed: catalog !== undefined, ...(catalog && tableDetails(catalog)) }),
  );
  return requireSource(name);
}

function connectionOf({ url, ca }: SourceInput, before?: Row): Connection {
  const address = parseAddress(url, ca);
  const text = JSON.stringify(address);
  // Encrypting again gives other bytes, which would count as a change and close the connections.
  const kept = before?.encryptedAddress;
  const encryptedAddress = kept && JSON.stringify(decryptAddress(kept)) === text ? kept : encrypt(text);
  return {
    dialect: address.dialect,
    target: targetOf(address),
    address: address.display,
    encryptedAddress,
    schemas: [],
  };
}

function isUsable(row: Row): boolean {
  return row.encryptedAddress !== null || hasFilesDatabase();
}

function notFound(name: string): never {
  throw new AppError("not_found", `There is no source named "${name}".`);
}
