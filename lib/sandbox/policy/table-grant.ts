import type { TableGrant } from "@/lib/access/grant";
import type { Column, ForeignKey, Table, TableKey } from "@/lib/sources/catalog";
import { type Assignment, filtersRows, withheldColumns } from "./assignments";

/** The table as an actor may know it. Its foreign keys are settled by `keepVisibleKeys`, once all tables are known. */
export function tableGrantOf(assignment: Assignment): TableGrant {
  const { table: stored, rules } = assignment;
  const withheld = withheldColumns(assignment);
  const masks: Record<string, string> = Object.create(null);
  for (const [name, mask] of Object.entries(rules.maskedColumns ?? {})) {
    if (!rules.hiddenColumns?.includes(name)) masks[name] = mask;
  }
  const columns = stored.columns
    .filter(({ name }) => !withheld.has(name) || name in masks)
    .map((column) => visibleColumn(column, column.name in masks, filtersRows(rules)));
  const isVisible = (key: string[]): boolean => key.every((name) => !withheld.has(name));
  const table: Table = {
    ...stored,
    columns,
    primaryKey: isVisible(stored.primaryKey) ? stored.primaryKey : [],
    uniqueKeys: stored.uniqueKeys.filter(isVisible),
    foreignKeys: stored.foreignKeys.filter((key) => isVisible(key.columns)),
    parents: undefined,
    reads: undefined,
  };
  const [followed] = followedKeys(assignment);
  const hidesColumns = columns.length < stored.columns.length;
  return { table, stored, masks, hidesColumns, rowFilter: rules.rowFilter, follows: followed };
}

/** The foreign keys that `follows` could mean. A valid rule has exactly one. */
export function followedKeys({ table, rules }: Assignment): ForeignKey[] {
  const candidates = table.foreignKeys.filter(
    (key) => key.table === rules.follows && (!rules.via || rules.via.join() === key.columns.join()),
  );
  // A database lets the same key be declared twice.
  return [...new Map(candidates.map((key) => [JSON.stringify(key), key])).values()];
}

/** Drops the foreign keys that would name a closed table or a withheld column. */
export function keepVisibleKeys(tables: Map<TableKey, TableGrant>): void {
  for (const { table } of tables.values()) {
    table.foreignKeys = table.foreignKeys.filter((key) => {
      const target = tables.get(key.table);
      return target && key.references.every((name) => isPlainlyVisible(target, name));
    });
  }
}

export function isPlainlyVisible(grant: TableGrant, column: string): boolean {
  return !Object.hasOwn(grant.masks, column) && grant.table.columns.some(({ name }) => name === column);
}

function visibleColumn(column: Column, isMasked: boolean, isFiltered: boolean): Column {
  const { generatedFrom: _, ...visible } = column;
  if (isMasked) return { name: column.name, comment: column.comment, type: "text", kind: "text", nullable: false };
  if (!isFiltered) return visible;
  // The labels of an enum or a set would tell what the filtered rows hold. MySQL spells them out in the type.
  return { ...visible, enumValues: undefined, type: column.type.replace(/^(enum|set)\(.*/s, "$1") };
}
