import { memoize } from "@/lib/memoize";
import type { Expression, FromItem, Join, Relation, Select } from "../query";
import { clausesOf, nodesIn, queryOf, relationsIn } from "../walk";
import { allOf } from "./build";
import { isGrouped } from "./structure";
import { substituteSelect, substitution } from "./substitute";

/** A FROM item, with the conditions that came out of its subqueries and have yet to find their clause. */
type Opened = { item: FromItem; filters: (Expression | undefined)[] };
type Merged = { selects: Map<Relation, Select>; relations: Set<Relation> };

const maxRelations = 40;
const maxExpressions = 500;
const isSmall = memoize(
  (select: Select) =>
    relationsIn(select.from).length <= maxRelations && nodesIn(clausesOf(select)).length <= maxExpressions,
);

/**
 * The same SELECT with each plain subquery and CTE of its FROM merged in, as a planner does, so that a rule sees the
 * tables and joins that its rows really come from.
 */
export const flatten: (select: Select) => Select = memoize((select: Select): Select => {
  const merged: Merged = { selects: new Map(), relations: new Set() };
  const opened = select.from.map((item) => open(item, false, merged));
  if (merged.selects.size === 0) return select;
  const from = opened.map(({ item }) => item);
  const where = allOf([select.where, ...opened.flatMap(({ filters }) => filters)]);
  const copy = substitution(
    (column) => merged.selects.get(column.relation)?.outputs[column.index]?.expression ?? column,
  );
  return substituteSelect({ ...select, from, where }, copy);
});

function open(item: FromItem, optional: boolean, merged: Merged): Opened {
  if (item.kind === "join") return openJoin(item, optional, merged);
  const query = queryOf(item);
  if (query?.kind !== "select" || !isPlain(query) || (item.kind === "derived" && item.lateral)) {
    return { item, filters: [] };
  }
  const inner = flatten(query);
  const relations = relationsIn(inner.from);
  // Relations are told apart by identity, so a CTE that is read twice can be merged only once.
  const fits = relations.every((relation) => !merged.relations.has(relation)) && isSmall(inner);
  // An outer join makes a computed column NULL too, which its expression alone would not be.
  const keepsNulls = !optional || inner.outputs.every(({ expression }) => expression.kind === "column");
  if (!fits || !keepsNulls) return { item, filters: [] };

  merged.selects.set(item, inner);
  for (const relation of relations) merged.relations.add(relation);
  const joined = inner.from.reduce((left, right) => ({
    kind: "join",
    type: "inner",
    left,
    right,
    natural: false,
    using: [],
  }));
  return { item: joined, filters: [inner.where] };
}

function openJoin(join: Join, optional: boolean, merged: Merged): Opened {
  if (join.type === "full") return { item: join, filters: [] };
  const left = open(join.left, optional || join.type === "right", merged);
  const right = open(join.right, optional || join.type === "left", merged);
  const intoOn = join.type === "left" ? right : join.type === "right" ? left : undefined;
  return {
    item: { ...join, left: left.item, right: right.item, on: allOf([join.on, ...(intoOn?.filters ?? [])]) },
    filters: [left, right].flatMap((side) => (side === intoOn ? [] : side.filters)),
  };
}

const isPlain = memoize((select: Select): boolean => {
  const dropsRows = select.distinct || select.distinctOn.length > 0 || select.limit || select.offset || select.having;
  const outputs = nodesIn(select.outputs.map(({ expression }) => expression));
  const needsOwnRows = outputs.some((node) => node.kind === "call" && (node.window || node.name === "unnest"));
  return select.from.length > 0 && !dropsRows && !needsOwnRows && !isGrouped(select);
});
