import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startPostgres } from "@/e2e/support/postgres";
import type { SourceGrant } from "@/lib/access/grant";
import { config } from "@/lib/config";
import { stopReader } from "@/lib/documents/read-apart";
import { indexStatus, stopIndexer, wantVectors } from "@/lib/search/indexer";
import { tableIndexOf } from "@/lib/search/tables/table-index";
import { refreshSearch } from "@/lib/server/refresh-search";
import { type Column, type Table, tableKey } from "@/lib/sources/catalog";
import { closeStore, openStore } from "@/lib/store/open-store";

export type TableSketch = Pick<Table, "schema" | "name" | "comment" | "foreignKeys"> & {
  columns: Pick<Column, "name" | "comment">[];
};

/** Runs a search benchmark with a store of its own, on a scratch PostgreSQL server. */
export async function withScratchStore(work: () => Promise<void>): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), "askwarden-bench-"));
  const server = await startPostgres();
  try {
    Object.assign(config(), { dataDir, storeUrl: await server.create("store") });
    await openStore();
    await work();
  } finally {
    await Promise.all([stopIndexer(), stopReader()]);
    await closeStore();
    await server.stop();
    rmSync(dataDir, { recursive: true });
  }
}

/** Waits until every passage, and every table of the grants, has its vector. */
export async function indexed(grants: SourceGrant[] = []): Promise<void> {
  const { titles, wholes } = await tableIndexOf(grants);
  wantVectors([...titles, ...wholes]);
  await refreshSearch();
  while (indexStatus().pending > 0) await sleep(20);
  if (indexStatus().problem) throw new Error(indexStatus().problem);
}

export function grantOfAll(sketches: TableSketch[]): SourceGrant {
  const tables: SourceGrant["tables"] = new Map();
  for (const sketch of sketches) {
    const columns = sketch.columns.map((column): Column => ({ ...column, type: "text", kind: "text", nullable: true }));
    const table: Table = { ...sketch, columns, kind: "table", primaryKey: [], uniqueKeys: [] };
    tables.set(tableKey(table), { table, stored: table, hidesColumns: false, masks: {} });
  }
  return {
    source: "bench",
    dialect: "postgres",
    searchPath: [],
    tables,
    attributes: {},
    functions: [],
    hash: randomUUID(),
  };
}
