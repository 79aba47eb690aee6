import { type Column, type Table, tableKey, type ValueKind } from "../catalog";
import { consistentTables } from "../consistent-tables";
import type { CatalogRows, ColumnRow, RelationRow, TypeRow } from "./catalog-rows";
import { createLineage } from "./lineage";
import { withPartitionKeys } from "./partition-keys";

const tableKinds = { r: "table", p: "partitioned", v: "view", m: "materialized-view", f: "foreign" } as const;

const kindsByCategory: Record<string, ValueKind> = { A: "array", B: "boolean", E: "enum", S: "text", T: "interval" };
const kindsByName = new Map<string, ValueKind>([
  ["int2", "integer"],
  ["int4", "integer"],
  ["int8", "integer"],
  ["numeric", "decimal"],
  ["float4", "float"],
  ["float8", "float"],
  ["date", "date"],
  ["timestamp", "timestamp"],
  ["timestamptz", "timestamp"],
  ["time", "time"],
  ["timetz", "time"],
  ["uuid", "uuid"],
  ["json", "json"],
  ["jsonb", "json"],
  ["bytea", "binary"],
]);

/** The tables that the login can read, from the rows of pg_catalog. */
export function tablesOf(rows: CatalogRows): Table[] {
  const relations = new Map(rows.relations.map((relation) => [relation.id, relation]));
  const types = new Map(rows.types.map((type) => [type.id, type]));
  const enumHolders = new Set(rows.enumHolders.map(({ id }) => id));
  const columns = Map.groupBy(rows.columns, (column) => column.table);
  const uniques = Map.groupBy(rows.uniques, (key) => key.table);
  const foreignKeys = Map.groupBy(rows.foreignKeys, (key) => key.table);
  const lineage = createLineage(rows, relations, columns);
  const namesAt = (table: number, positions: number[]): string[] =>
    positions.map((position) => columns.get(table)?.find((column) => column.position === position)?.name ?? "");

  function columnOf(row: ColumnRow): Column {
    const type = baseType(row.typeId, types);
    return {
      name: row.name,
      type: row.type,
      kind: (type && (kindsByCategory[type.category] ?? kindsByName.get(type.name))) ?? "other",
      nullable: !row.notNull,
      comment: row.comment ?? undefined,
      enumValues: type?.labels ?? undefined,
      holdsEnums: (!type?.labels && enumHolders.has(row.typeId)) || undefined,
      generatedFrom: row.generatedFrom ? namesAt(row.table, row.generatedFrom) : undefined,
    };
  }

  function tableOf({ id, schema, name, kind, comment, isPartition }: RelationRow): Table {
    const keys = uniques.get(id) ?? [];
    const parents = lineage.parentsOf(id);
    return {
      schema,
      name,
      kind: tableKinds[kind],
      comment: comment ?? undefined,
      columns: (columns.get(id) ?? []).filter((column) => column.isReadable).map(columnOf),
      primaryKey: namesAt(id, keys.find((key) => key.isPrimary)?.columns ?? []),
      uniqueKeys: keys.filter((key) => !key.isPrimary).map((key) => namesAt(id, key.columns)),
      foreignKeys: (foreignKeys.get(id) ?? []).flatMap((key) => {
        const target = relations.get(key.target);
        if (!target) return [];
        return {
          columns: namesAt(id, key.columns),
          table: tableKey(target),
          references: namesAt(target.id, key.references),
        };
      }),
      estimatedRows: lineage.rowsOf(id),
      // A partition whose parent the login cannot read stands for itself.
      isPartition: (isPartition && parents.length > 0) || undefined,
      parents: parents.length > 0 ? parents : undefined,
      reads: kind === "v" || kind === "m" ? lineage.readsOf(id) : undefined,
    };
  }

  const readable = rows.relations.filter((relation) => relation.isReadable);
  return withPartitionKeys(consistentTables(readable.map(tableOf)));
}

function baseType(id: number, types: Map<number, TypeRow>): TypeRow | undefined {
  const type = types.get(id);
  return type?.base ? baseType(type.base, types) : type;
}
