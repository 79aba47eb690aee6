import type { TableRules } from "@/lib/access/role";
import { type Catalog, type Table, type TableKey, tableKey } from "@/lib/sources/catalog";

/** A table that a policy takes in, with the rules that apply to it. */
export type Assignment = {
  table: Table;
  rules: TableRules;
  byWildcard: boolean;
  /** Its columns when the role was saved. Undefined for a later table, and where the role restricts nothing. */
  reviewed?: string[];
};

/** Matches a policy's keys to the catalog. An exact key outranks a wildcard, and a wildcard passes over partitions. */
export function assign(
  rulesByKey: Record<string, TableRules>,
  catalog: Catalog,
  reviewedColumns: Record<string, string[]> = {},
): Map<TableKey, Assignment> {
  const assignments = new Map<TableKey, Assignment>();
  for (const table of catalog.tables) {
    const key = tableKey(table);
    const reviewed = reviewedColumns[key];
    const exact = rulesByKey[key];
    const wildcard = table.isPartition ? undefined : rulesByKey[`${table.schema}.*`];
    if (exact) assignments.set(key, { table, rules: exact, byWildcard: false, reviewed });
    else if (wildcard)
      assignments.set(key, { table, rules: narrow(wildcard, table, reviewed), byWildcard: true, reviewed });
  }
  return assignments;
}

export function filtersRows(rules: TableRules): boolean {
  return rules.rowFilter !== undefined || rules.follows !== undefined;
}

/** The columns that the rules hide or mask by name. */
export function guardedColumns(rules: TableRules): string[] {
  return [...(rules.hiddenColumns ?? []), ...Object.keys(rules.maskedColumns ?? {})];
}

export function restricts(rules: TableRules): boolean {
  return filtersRows(rules) || guardedColumns(rules).length > 0;
}

/** The hidden and masked columns, with those that came beside them unreviewed and those computed from any of these. */
export function withheldColumns({ table, rules, reviewed }: Assignment): Set<string> {
  const withheld = new Set(guardedColumns(rules));
  if (withheld.size === 0) return withheld;
  for (const { name } of table.columns) if (!reviewed?.includes(name)) withheld.add(name);
  // A set's iterator also visits what is added meanwhile, which covers chains of generated columns.
  for (const name of withheld) {
    for (const column of table.columns) if (column.generatedFrom?.includes(name)) withheld.add(column.name);
  }
  return withheld;
}

/** A wildcard hides and masks a column in the tables that have it, or had it when the role was saved. */
function narrow(rules: TableRules, table: Table, reviewed: string[] = []): TableRules {
  const names = [...table.columns.map((column) => column.name), ...reviewed];
  // One table's SSN is another's ssn, and an admin who hides one means both.
  const spellings = (name: string): string[] => [...new Set(names.filter((one) => isSameWord(one, name)))];
  const masks = Object.entries(rules.maskedColumns ?? {});
  return {
    ...rules,
    hiddenColumns: rules.hiddenColumns?.flatMap(spellings),
    maskedColumns: Object.fromEntries(masks.flatMap(([name, mask]) => spellings(name).map((one) => [one, mask]))),
  };
}

function isSameWord(one: string, other: string): boolean {
  return one.toLowerCase() === other.toLowerCase();
}
