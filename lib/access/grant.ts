import type { Dialect, Table, TableKey } from "@/lib/sources/catalog";
import type { Attributes } from "./actor";

export type TableGrant = {
  /** The table as the actor may know it: no hidden column, and no key that names one or a closed table. */
  table: Table;
  /** Whether the stored table has columns that `table` leaves out. */
  hidesColumns: boolean;
  /** The text that stands in for each masked column. */
  masks: Record<string, string>;
  /** The policy's predicate over the stored table, hidden columns included. `:name` is one of the attributes. */
  rowFilter?: string;
  /** Keeps the rows whose `columns` point at `references` of a visible row of another granted table. */
  follows?: { table: TableKey; columns: string[]; references: string[] };
  /** The table as it is stored, which filters are written against. Never shown to the actor. */
  stored: Table;
};

/** All that one actor may see of one source. What is not here does not exist for them. */
export type SourceGrant = {
  source: string;
  dialect: Dialect;
  searchPath: string[];
  /** As the catalog has it. */
  ignoresTableCase?: boolean;
  tables: Map<TableKey, TableGrant>;
  attributes: Attributes;
  /** Functions that an admin allowed for this source beyond the built-in list, as `schema.name`. */
  functions: string[];
  /** Changes whenever the catalog, the policy or the attributes do: the key for anything cached per actor. */
  hash: string;
};

export function isFiltered(grant: TableGrant): boolean {
  return grant.rowFilter !== undefined || grant.follows !== undefined;
}

/** Those of the columns read that the grant masks, as `schema.table.column`. */
export function maskedAmong(reads: { table: TableKey; columns: string[] }[], grant: SourceGrant): string[] {
  return reads.flatMap(({ table, columns }) => {
    const masks = grant.tables.get(table)?.masks ?? {};
    return columns.filter((name) => Object.hasOwn(masks, name)).map((name) => `${table}.${name}`);
  });
}

export function isRestricted(grant: TableGrant): boolean {
  return isFiltered(grant) || grant.hidesColumns || Object.keys(grant.masks).length > 0;
}
