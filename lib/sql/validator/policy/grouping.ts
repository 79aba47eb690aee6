import type { ColumnReference, Expression, Relation, Select } from "../../query";
import { childrenOf, clausesOf, nodesIn, queriesIn, relationsIn } from "../../walk";
import { type Context, spend, type TableUse } from "../scope";

/** The built-in types that have no equality. */
const ungroupable = /^(json|jsonpath|xml|point|line|lseg|box|path|polygon|circle)(\[\])?$/;

/**
 * PostgreSQL lets a query that groups by a table's primary key use the table's other columns. A subquery has no key, so
 * those columns join the GROUP BY, where they cannot change the groups. One that has no equality is read by an aggregate.
 */
export function repairGrouping(context: Context, aliases: Map<TableUse, string>): void {
  const uses = new Map<Relation, TableUse>([...aliases.keys()].map((use) => [use.relation, use]));
  const nameOf = (relation: Relation): string => {
    const use = uses.get(relation);
    return (use && aliases.get(use)) ?? relation.name;
  };
  for (const { select, syntax } of context.selects) {
    const aggregated = new Set<ColumnReference>();
    // A key inside ROLLUP or the like is missing from some of the groups.
    const plainKeys = select.groupBy.filter((_, index) => !syntax.groupBy[index]?.inGroupingSet);
    const keys = plainKeys.filter((key) => key.kind === "column");
    const own = new Set(keys.length > 0 ? relationsIn(select.from) : []);
    const candidates = new Set(keys.flatMap((key) => uses.get(key.relation) ?? []));
    for (const use of syntax.addGroupKey ? candidates : []) {
      const grouped = keys.filter((key) => key.relation === use.relation);
      if (!own.has(use.relation) || !hasKey(use, grouped)) continue;
      const wanted = new Set<string | undefined>();
      for (const column of ungroupedColumns(select, use.relation, context)) {
        if (column && lacksEquality(column)) aggregated.add(column);
        else wanted.add(column?.name);
      }
      for (const key of grouped) wanted.delete(key.name);
      for (const column of wanted) syntax.addGroupKey?.(nameOf(use.relation), column);
    }
    if (aggregated.size > 0) syntax.takeFromGroup?.(aggregated, nameOf);
  }
}

function lacksEquality({ origin }: ColumnReference): boolean {
  const { type = "", kind } = origin?.column ?? {};
  return ungroupable.test(type) || (kind === "json" && type !== "jsonb");
}

function hasKey({ grant }: TableUse, grouped: ColumnReference[]): boolean {
  const { primaryKey } = grant.table;
  const isGrouped = (name: string): boolean =>
    !Object.hasOwn(grant.masks, name) && grouped.some((key) => key.origin?.column.name === name);
  return primaryKey.length > 0 && primaryKey.every(isGrouped);
}

/** The relation's columns that are used after grouping, outside an aggregate. Its whole row is `undefined`. */
function ungroupedColumns(select: Select, relation: Relation, context: Context): (ColumnReference | undefined)[] {
  const sorted = select.orderBy.map((key) => key.expression);
  const having = select.having ? [select.having] : [];
  const found = new Set([
    ...select.outputs.map((output) => output.expression),
    ...having,
    ...sorted,
    ...select.distinctOn,
  ]);
  // An output that GROUP BY names by its position or alias is a key as it stands.
  for (const key of select.groupBy) if (key.kind !== "column") found.delete(key);
  for (const node of found) {
    for (const child of partsAfterGrouping(node)) found.add(child);
  }
  spend(context, found.size * 10);
  return [...found].flatMap((node) => {
    const isRow = node.kind === "other" && node.form === "whole-row";
    const column = isRow ? node.operands[0] : node;
    if (column?.kind !== "column" || column.relation !== relation) return [];
    return [isRow ? undefined : column];
  });
}

function partsAfterGrouping(node: Expression): Expression[] {
  if (node.kind === "call" && node.aggregate && !node.window) return [];
  if (node.kind === "subquery") return nodesIn(queriesIn(node.query).flatMap(clausesOf)).filter(isLeaf);
  return childrenOf(node);
}

function isLeaf(node: Expression): boolean {
  return node.kind === "column" || (node.kind === "other" && node.form === "whole-row");
}
