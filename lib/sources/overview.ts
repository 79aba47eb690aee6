import { type Table, tableKey } from "./catalog";
import type { Source } from "./source";

/** A source as admins are shown it: the catalog can be megabytes, so it is only counted. */
export type SourceOverview = Omit<Source, "catalog"> & { tableCount: number; schemas: string[] };

export type TablePage = { tables: Table[]; total: number };

export function overviewOf(source: Source): SourceOverview {
  const { catalog: _, ...settings } = source;
  const tables = listedTables(source);
  return { ...settings, tableCount: tables.length, schemas: [...new Set(tables.map((table) => table.schema))] };
}

/** The tables whose name, comment or a column's name holds the text. */
export function tablePage(
  source: Source,
  { q, offset, limit }: { q: string; offset: number; limit: number },
): TablePage {
  const holds = (text?: string): boolean => text?.toLowerCase().includes(q.toLowerCase()) ?? false;
  const found = listedTables(source).filter(
    (table) => holds(tableKey(table)) || holds(table.comment) || table.columns.some((column) => holds(column.name)),
  );
  return { tables: found.slice(offset, offset + limit), total: found.length };
}

function listedTables({ catalog }: Source): Table[] {
  return catalog.tables.filter((table) => !table.isPartition);
}
