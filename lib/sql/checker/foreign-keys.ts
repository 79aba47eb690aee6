import type { SourceGrant } from "@/lib/access/grant";
import { memoize } from "@/lib/memoize";
import { type ForeignKey, type Table, tableKey } from "@/lib/sources/catalog";
import { nameWords } from "./name-words";

/** A table's foreign keys. Where it declares none, a column such as `customer_id` is taken to point at `customers`. */
export function foreignKeysOf(table: Table, grant: SourceGrant): ForeignKey[] {
  if (table.foreignKeys.length > 0) return table.foreignKeys;
  return table.columns.flatMap(({ name }): ForeignKey[] => {
    const parts = nameWords(name);
    const target =
      parts.at(-1) === "id" && tablesByName(grant.tables).get([table.schema, ...parts.slice(0, -1)].join());
    if (!target || tableKey(target) === tableKey(table)) return [];
    const key = [name.toLowerCase(), "id"]
      .map((wanted) => target.columns.find((column) => column.name.toLowerCase() === wanted))
      .find((column) => column !== undefined);
    return key ? [{ columns: [name], table: tableKey(target), references: [key.name] }] : [];
  });
}

/** The foreign keys from one table to another. */
export function keysBetween(child: Table, parent: Table, grant: SourceGrant): ForeignKey[] {
  return foreignKeysOf(child, grant).filter((key) => key.table === tableKey(parent));
}

export function areRelated(one: Table, other: Table, grant: SourceGrant): boolean {
  return keysBetween(one, other, grant).length + keysBetween(other, one, grant).length > 0;
}

const tablesByName = memoize(
  (tables: SourceGrant["tables"]) =>
    new Map([...tables.values()].map(({ table }) => [[table.schema, ...nameWords(table.name)].join(), table])),
);
