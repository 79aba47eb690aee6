import { type Table, tableKey } from "./catalog";

/**
 * Leaves out what nothing could refer to safely: two tables whose dotted names make one key, and keys that name a table
 * or column that the login cannot read.
 */
export function consistentTables(tables: Table[]): Table[] {
  const distinct = [...Map.groupBy(tables, tableKey).values()].filter((group) => group.length === 1).flat();
  const columnsOf = new Map(distinct.map((table) => [tableKey(table), new Set(table.columns.map(({ name }) => name))]));
  const has = (table: string, columns: string[]): boolean => columns.every((name) => columnsOf.get(table)?.has(name));
  return distinct.map((table) => {
    const key = tableKey(table);
    return {
      ...table,
      primaryKey: has(key, table.primaryKey) ? table.primaryKey : [],
      uniqueKeys: table.uniqueKeys.filter((columns) => has(key, columns)),
      foreignKeys: table.foreignKeys.filter((to) => has(key, to.columns) && has(to.table, to.references)),
    };
  });
}
