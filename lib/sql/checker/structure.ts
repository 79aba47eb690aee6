import { memoize } from "@/lib/memoize";
import type { Call, ColumnReference, Expression, Join, Query, Relation, Select } from "../query";
import { clausesOf, conditionsOf, conjunctsOf, joinsIn, nodesIn, queriesIn, queryOf, relationsIn } from "../walk";

export const selectsIn = memoize((root: Query): Select[] => queriesIn(root).filter((query) => query.kind === "select"));

/** Every expression of the query and of the queries inside it. */
export const expressionsIn = memoize((root: Query): Expression[] => nodesIn(queriesIn(root).flatMap(clausesOf)));

/** The queries whose rows a query gives: itself, or the arms of a UNION. */
export function armsOf(query: Query): Query[] {
  if (query.kind !== "set") return [query];
  return query.operator === "union" ? [...armsOf(query.left), ...armsOf(query.right)] : armsOf(query.left);
}

/** What a query's column is computed from, once for each arm or row of VALUES. */
export function outputsAt(query: Query, index: number): Expression[] {
  return armsOf(query)
    .flatMap((arm) => (arm.kind === "values" ? arm.rows.map((row) => row[index]) : [arm.outputs[index]?.expression]))
    .filter((expression) => expression !== undefined);
}

export function definitionsOf(column: ColumnReference): Expression[] {
  const query = queryOf(column.relation);
  return query ? outputsAt(query, column.index) : [];
}

export function columnOf(relation: Relation, index: number): ColumnReference {
  return { kind: "column", relation, index, name: relation.columns[index] ?? "" };
}

/** The columns that an expression reads, in its subqueries too. */
export function columnsIn(expression: Expression): ColumnReference[] {
  return nodesIn([expression])
    .flatMap((node) => (node.kind === "subquery" ? expressionsIn(node.query) : [node]))
    .filter((node) => node.kind === "column");
}

export function aggregatesOf(select: Select): Call[] {
  return nodesIn(clausesOf(select)).filter((node): node is Call => node.kind === "call" && node.aggregate);
}

export const isGrouped = memoize(
  (select: Select): boolean => select.groupBy.length > 0 || aggregatesOf(select).some((call) => !call.window),
);

/** The parts of WHERE and of every join's condition. */
export function predicatesOf(select: Select): Expression[] {
  return [...conjunctsOf(select.where), ...joinsIn(select.from).flatMap(conditionsOf)];
}

/** The sides that an outer join fills with NULLs where nothing matches. */
export function optionalSidesOf({ type, left, right }: Join): Relation[][] {
  const sides = { left: [right], right: [left], full: [left, right], inner: [], cross: [] };
  return sides[type].map((side) => relationsIn([side]));
}

/** The relations that a function or a LATERAL subquery reads from. */
export function relationsReadBy(relation: Relation): Relation[] {
  const isLateral = relation.kind === "derived" && relation.lateral;
  const parts = isLateral ? expressionsIn(relation.query) : relation.kind === "function" ? relation.calls : [];
  return parts.flatMap(columnsIn).map((column) => column.relation);
}
