import { type Catalog, type Table, type TableKey, tableKey } from "@/lib/sources/catalog";
import { type Assignment, filtersRows, withheldColumns } from "./assignments";

type Family = { tables: Map<TableKey, Table>; relativesOf(key: TableKey): TableKey[] };

/**
 * Views, partitions and parent tables show other tables' rows. For a role that restricts something, this gives the
 * function that says how granting a table would get around one of its other rules.
 */
export function exposureFinder(
  assignments: Map<TableKey, Assignment>,
  catalog: Catalog,
): (assignment: Assignment) => string | undefined {
  const family = familyOf(catalog);

  function throughInheritance(granted: Assignment): string | undefined {
    for (const key of family.relativesOf(tableKey(granted.table))) {
      const other = assignments.get(key);
      if (!other) continue;
      if (filtersRows(other.rules) && filterOf(other) !== filterOf(granted)) {
        return `it shares rows with ${key}, whose row filter it lacks. Give both the same filter`;
      }
      const withheld = withheldColumns(granted);
      const shown = granted.table.columns.map((column) => column.name).filter((name) => !withheld.has(name));
      const column = firstWithheld(shown, other);
      if (column) return `it shares rows with ${key}, where ${column} is hidden or masked. Do the same here`;
    }
    return undefined;
  }

  function throughView(view: Table, visited: Set<TableKey>): string | undefined {
    if (view.reads === "unknown") {
      return `what ${tableKey(view)} reads cannot be told, so it may show what this role's other rules hide`;
    }
    for (const read of view.reads ?? []) {
      for (const key of [read.table, ...family.relativesOf(read.table)]) {
        const other = assignments.get(key);
        if (other && filtersRows(other.rules)) return `it reads ${key} without this role's row filter`;
        const column = other && firstWithheld(read.columns, other);
        if (column) return `it reads ${key}.${column}, which this role hides or masks`;
      }
      const beneath = family.tables.get(read.table);
      if (!beneath || visited.has(read.table)) continue;
      const reason = throughView(beneath, visited.add(read.table));
      if (reason) return reason;
    }
    return undefined;
  }

  return (assignment) => throughInheritance(assignment) ?? throughView(assignment.table, new Set());
}

function firstWithheld(columns: string[], assignment: Assignment): string | undefined {
  const withheld = withheldColumns(assignment);
  return columns.find((name) => withheld.has(name));
}

function filterOf({ rules }: Assignment): string {
  return JSON.stringify([rules.rowFilter, rules.follows, rules.via]);
}

function familyOf(catalog: Catalog): Family {
  const tables = new Map(catalog.tables.map((table) => [tableKey(table), table]));
  const children = new Map<TableKey, TableKey[]>();
  for (const [key, table] of tables) {
    for (const parent of table.parents ?? []) children.set(parent, [...(children.get(parent) ?? []), key]);
  }
  const reach = (start: TableKey[], next: (key: TableKey) => TableKey[] | undefined): TableKey[] => {
    const found = new Set(start);
    for (const key of found) for (const other of next(key) ?? []) found.add(other);
    return [...found];
  };
  // Two tables share rows when one table is, or lies beneath, both.
  const relativesOf = (key: TableKey): TableKey[] => {
    const beneath = reach([key], (one) => children.get(one));
    return reach(beneath, (one) => tables.get(one)?.parents).filter((other) => other !== key);
  };
  return { tables, relativesOf };
}
