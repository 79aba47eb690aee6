import { type Table, type TableKey, tableKey } from "../catalog";
import type { CatalogRows, ColumnRow, RelationRow } from "./catalog-rows";

type Lineage = {
  /** The nearest ancestors that the login can read. */
  parentsOf(id: number): TableKey[];
  /** The estimate for a table with all that inherits from it. */
  rowsOf(id: number): number | undefined;
  readsOf(view: number): Table["reads"];
};

/** How relations stand on one another. A policy is checked against this, so a link that cannot be followed is "unknown". */
export function createLineage(
  rows: CatalogRows,
  relations: Map<number, RelationRow>,
  columns: Map<number, ColumnRow[]>,
): Lineage {
  const parents = Map.groupBy(rows.parents, (link) => link.table);
  const children = Map.groupBy(rows.parents, (link) => link.parent);
  const views = new Map(rows.views.map((view) => [view.id, view]));

  function parentsOf(id: number): TableKey[] {
    return (parents.get(id) ?? []).flatMap(({ parent }) => {
      const relation = relations.get(parent);
      return relation?.isReadable ? tableKey(relation) : parentsOf(parent);
    });
  }

  function rowsOf(id: number): number | undefined {
    const relation = relations.get(id);
    if (!relation || relation.kind === "v") return undefined;
    if (relation.kind === "f" && relation.rows === null) return undefined;
    const own = relation.kind === "p" ? 0 : Math.round(relation.rows ?? 0);
    return (children.get(id) ?? []).reduce((sum, child) => sum + (rowsOf(child.table) ?? 0), own);
  }

  /** Adds what a view reads to `found`, and says whether that is all of it. */
  function collectReads(id: number, found: Map<TableKey, Set<string>>, seen: Set<number>): boolean {
    if (seen.has(id)) return true;
    seen.add(id);
    const view = views.get(id);
    if (!view || view.isOpaque) return false;
    return (view.reads ?? []).every(([table, position]) => {
      const relation = relations.get(table);
      if (!relation) return false;
      if (!relation.isReadable) {
        return views.has(table) ? collectReads(table, found, seen) : !parents.has(table) && !children.has(table);
      }
      const names = found.get(tableKey(relation)) ?? new Set();
      for (const column of columns.get(table) ?? []) {
        if (view.readsWholeRows || column.position === position) names.add(column.name);
      }
      found.set(tableKey(relation), names);
      return true;
    });
  }

  function readsOf(view: number): Table["reads"] {
    const found = new Map<TableKey, Set<string>>();
    if (!collectReads(view, found, new Set())) return "unknown";
    return [...found].map(([table, names]) => ({ table, columns: [...names] }));
  }

  return { parentsOf, rowsOf, readsOf };
}
