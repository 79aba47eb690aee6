import { type ForeignKey, type Table, tableKey } from "../catalog";

/**
 * Before version 11 a foreign key could be declared only on each partition, and many schemas still have it so. Only the
 * parent is listed, so it takes the keys that most of its partitions have.
 */
export function withPartitionKeys(tables: Table[]): Table[] {
  const partitionsOf = Map.groupBy(tables, (table) => (table.isPartition ? table.parents?.[0] : undefined));
  const identity = (key: ForeignKey): string => JSON.stringify(key);
  return tables.map((table) => {
    const partitions = partitionsOf.get(tableKey(table));
    if (!partitions) return table;
    const own = new Set(table.foreignKeys.map(identity));
    const declared = partitions.flatMap((partition) => partition.foreignKeys);
    const usual = [...Map.groupBy(declared, identity)]
      .filter(([key, copies]) => !own.has(key) && copies.length > partitions.length / 2)
      .flatMap(([, copies]) => copies.slice(0, 1));
    return { ...table, foreignKeys: [...table.foreignKeys, ...usual] };
  });
}
