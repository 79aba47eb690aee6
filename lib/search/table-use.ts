import { singleton } from "@/lib/singleton";
import type { TableKey } from "@/lib/sources/catalog";
import { store, storePool } from "@/lib/store/store";

type Counts = Map<string, Map<TableKey, number>>;

const counts = singleton<{ shared: Counts; unsaved: Counts }>("search.table-use", () => ({
  shared: new Map(),
  unsaved: new Map(),
}));

/** Notes that a query read these tables. The count reaches the store with the next `shareUses`. */
export function countUse(source: string, tables: TableKey[]): void {
  for (const table of new Set(tables)) add(counts().unsaved, source, table, 1);
}

export function usesOf(source: string, table: TableKey): number {
  const { shared, unsaved } = counts();
  return (shared.get(source)?.get(table) ?? 0) + (unsaved.get(source)?.get(table) ?? 0);
}

/** Adds this replica's counts to the store's, and takes in everyone's. */
export async function shareUses(): Promise<void> {
  const rows = [...counts().unsaved].flatMap(([source, tables]) =>
    [...tables].map(([table, queries]) => ({ source, table, queries })),
  );
  counts().unsaved = new Map();
  if (rows.length > 0) {
    await storePool().query(
      `INSERT INTO table_uses SELECT * FROM json_populate_recordset(NULL::table_uses, $1) ORDER BY 1, 2
       ON CONFLICT (source, "table") DO UPDATE SET queries = table_uses.queries + excluded.queries`,
      [JSON.stringify(rows)],
    );
  }
  const shared: Counts = new Map();
  for (const { source, table, queries } of await store().tableUse.findMany()) add(shared, source, table, queries);
  counts().shared = shared;
}

function add(to: Counts, source: string, table: TableKey, queries: number): void {
  const tables = to.get(source) ?? new Map<TableKey, number>();
  to.set(source, tables.set(table, (tables.get(table) ?? 0) + queries));
}
