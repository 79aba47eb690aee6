import { type Catalog, type Table, type TableKey, tableKey } from "@/lib/sources/catalog";
import { type Suggestion, suggestionFor } from "./personal-columns";

export type OutlineColumn = { name: string; type: string; suggestion?: Suggestion };

export type OutlineTable = Pick<Table, "schema" | "name" | "kind" | "isPartition"> & {
  key: TableKey;
  columns: OutlineColumn[];
  /** The other tables that its foreign keys point at, those that every row must have first. */
  parents: { table: TableKey; via: string[] }[];
};

/** As much of a catalog as writing a policy takes. */
export function outlineOf({ tables }: Catalog): OutlineTable[] {
  return tables.map((table) => {
    const { schema, name, kind, isPartition } = table;
    const key = tableKey(table);
    const isOptional = (via: string[]): boolean => table.columns.some((one) => one.nullable && via.includes(one.name));
    const parents = table.foreignKeys
      .filter((foreignKey) => foreignKey.table !== key)
      .map((foreignKey) => ({ table: foreignKey.table, via: foreignKey.columns }))
      .sort((a, b) => Number(isOptional(a.via)) - Number(isOptional(b.via)));
    const columns = table.columns.map((column) => ({
      name: column.name,
      type: column.type,
      suggestion: suggestionFor(column, table),
    }));
    return { key, schema, name, kind, isPartition, columns, parents };
  });
}
