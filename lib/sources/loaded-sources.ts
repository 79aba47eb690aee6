import { AppError } from "@/lib/errors";
import { singleton } from "@/lib/singleton";
import { store } from "@/lib/store/store";
import { adapters } from "./adapters";
import type { Catalog, Dialect } from "./catalog";
import { filesPool } from "./files-pool";
import { createPool, type Pool } from "./pool";
import { decryptAddress } from "./read-catalog";
import type { Source } from "./source";
import { type Row, unpackCatalog } from "./stored-source";

type Loaded = { row: Row; catalog: Promise<Catalog | undefined>; pool?: Pool };

/** What this process keeps of each source between requests: its parsed catalog and its connections. */
const loaded = singleton("sources", () => new Map<string, Loaded>());

/** The source that a row describes, or undefined if the row has been replaced since it was read. */
export async function sourceOf(row: Row): Promise<Source | undefined> {
  const catalog = await load(row).catalog;
  if (!catalog) return undefined;
  const { name, target, address, version, functions, keepValuesLocal } = row;
  return {
    name,
    dialect: row.dialect as Dialect,
    target,
    address,
    catalog,
    version,
    functions,
    keepValuesLocal,
    description: row.description ?? undefined,
    builtIn: row.encryptedAddress === null,
    refreshedAt: row.refreshedAt.toISOString(),
    problem: row.problem ?? undefined,
  };
}

export function poolOf(source: Source): Pool {
  if (source.builtIn) return filesPool();
  const entry = loaded().get(source.name);
  // A query that was validated for one database must not run on another.
  if (!entry?.row.encryptedAddress || entry.row.target !== source.target) {
    throw new AppError("unavailable", "The source has just been changed or removed.", "Try again.");
  }
  if (!entry.pool) {
    const address = decryptAddress(entry.row.encryptedAddress);
    entry.pool = createPool(() => adapters[address.dialect].connect(address));
  }
  return entry.pool;
}

export function unloadSources(isGone: (name: string) => boolean): void {
  for (const [name, { pool }] of loaded()) {
    if (!isGone(name)) continue;
    pool?.close();
    loaded().delete(name);
  }
}

function load(row: Row): Loaded {
  const previous = loaded().get(row.name);
  if (previous?.row.version === row.version) return previous;
  const keepsPool = previous?.row.encryptedAddress === row.encryptedAddress;
  if (!keepsPool) previous?.pool?.close();
  const entry: Loaded = { row, catalog: fetchCatalog(row), pool: keepsPool ? previous.pool : undefined };
  entry.catalog.catch(() => unloadSources((name) => loaded().get(name) === entry));
  loaded().set(row.name, entry);
  return entry;
}

async function fetchCatalog({ name, version }: Row): Promise<Catalog | undefined> {
  const row = await store().source.findUnique({ where: { name, version }, select: { catalog: true } });
  return row ? unpackCatalog(row.catalog) : undefined;
}
