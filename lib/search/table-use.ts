import { singleton } from "@/lib/singleton";
import type { TableKey } from "@/lib/sources/catalog";

const counts = singleton("search.table-use", () => new Map<string, Map<TableKey, number>>());

/** Notes that a query read these tables. */
export function countUse(source: string, tables: TableKey[]): void {
  const uses = counts().get(source) ?? new Map<TableKey, number>();
  for (const table of tables) uses.set(table, (uses.get(table) ?? 0) + 1);
  counts().set(source, uses);
}
