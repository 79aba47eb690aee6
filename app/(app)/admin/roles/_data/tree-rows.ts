import type { OutlineColumn, OutlineTable } from "@/lib/access/outline";
import { type Rules, rulesFor } from "./rules";

export type TreeRow =
  | { id: string; kind: "schema"; schema: string; tables: OutlineTable[]; open: boolean }
  | { id: string; kind: "table"; table: OutlineTable; open: boolean }
  | { id: string; kind: "column"; table: OutlineTable; column: OutlineColumn };

export type TreeView = { search: string; grantedOnly: boolean; folded: string[]; openTable?: string };

/** The tree as a flat list, so that only the rows in sight need be drawn. A search opens the columns that it finds. */
export function treeRows(tables: OutlineTable[], rules: Rules, view: TreeView): TreeRow[] {
  const wanted = view.search.trim().toLowerCase();
  const matches = (name: string): boolean => name.toLowerCase().includes(wanted);

  function rowsOf(table: OutlineTable): TreeRow[] {
    const open = table.key === view.openTable;
    const found = wanted ? table.columns.filter((column) => matches(column.name)) : [];
    if ((!matches(table.key) && found.length === 0) || (view.grantedOnly && !rulesFor(rules, table))) return [];
    const columns = (open ? table.columns : found).map(
      (column): TreeRow => ({ id: `column ${table.key} ${column.name}`, kind: "column", table, column }),
    );
    return [{ id: `table ${table.key}`, kind: "table", table, open }, ...columns];
  }

  const listed = tables.filter((table) => !table.isPartition || rules[table.key]);
  return [...bySchema(listed)].flatMap(([schema, members]): TreeRow[] => {
    const rows = members.flatMap(rowsOf);
    const open = !view.folded.includes(schema);
    const heading: TreeRow = { id: `schema ${schema}`, kind: "schema", schema, tables: members, open };
    if (rows.length === 0) return [];
    return open ? [heading, ...rows] : [heading];
  });
}

function bySchema(tables: OutlineTable[]): Map<string, OutlineTable[]> {
  const schemas = new Map<string, OutlineTable[]>(tables.map((table) => [table.schema, []]));
  for (const table of tables) schemas.get(table.schema)?.push(table);
  return schemas;
}
