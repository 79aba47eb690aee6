import type { SourceGrant } from "@/lib/access/grant";
import { type Table, tableKey } from "@/lib/sources/catalog";
import type { ColumnReference, Expression } from "../query";
import { equalSides, withoutCasts } from "./expressions";
import { foreignKeysOf } from "./foreign-keys";
import { columnOf } from "./structure";

export type StoredColumn = ColumnReference & Required<Pick<ColumnReference, "origin">>;
export type ColumnPair = [StoredColumn, StoredColumn];
type Key = { id: string; table: Table; column: string };

/** The keys whose values a column holds: its own first, then those along its foreign keys. Empty if it is no key. */
export function keysHeldBy({ origin }: StoredColumn, grant: SourceGrant): Key[] {
  const { table } = origin.relation;
  const keys = [keyOf(table, origin.column.name)];
  for (const key of keys) {
    for (const { columns, references, table: parentKey } of foreignKeysOf(key.table, grant)) {
      const parent = grant.tables.get(parentKey)?.table;
      const column = references[columns.indexOf(key.column)];
      const next = parent && column !== undefined && keyOf(parent, column);
      if (next && !keys.some(({ id }) => id === next.id)) keys.push(next);
    }
  }
  const ownKey = table.primaryKey.length > 0 ? table.primaryKey.join() : "id";
  return keys.length > 1 || ownKey === origin.column.name ? keys : [];
}

/** The stored columns that these tests hold equal, each pair both ways round. */
export function equalColumnsIn(tests: Expression[]): ColumnPair[] {
  return tests.flatMap(equalSides).flatMap((sides): ColumnPair[] => {
    const [one, other] = sides.map(withoutCasts);
    return isStored(one) && isStored(other) ? [[one, other]] : [];
  });
}

export function isStored(node: Expression | undefined): node is StoredColumn {
  return node?.kind === "column" && node.origin !== undefined;
}

/** The column as its own table has it. */
export function storedColumnOf({ relation, column }: StoredColumn["origin"]): ColumnReference {
  return columnOf(relation, relation.table.columns.indexOf(column));
}

function keyOf(table: Table, column: string): Key {
  return { id: `${tableKey(table)}.${column}`, table, column };
}
