import type { Call, ColumnReference, Expression, Join, Query, Relation, Select } from "../query";
import { clausesOf, conditionsOf, conjunctsOf, joinsIn, nodesIn, queriesIn, relationsIn } from "../walk";
import { memoize } from "./memoize";

export const selectsIn = memoize((root: Query): Select[] => queriesIn(root).filter((query) => query.kind === "select"));

/** Every expression of the query and of the queries inside it. */
export const expressionsIn = memoize((root: Query): Expression[] => nodesIn(queriesIn(root).flatMap(clausesOf)));

/** What a subquery in FROM or a CTE reads. A recursive CTE is left closed, so that no walk goes round in a circle. */
export function queryOf(relation: Relation): Query | undefined {
  if (relation.kind === "derived") return relation.query;
  return relation.kind === "cte" && !relation.cte.recursive ? relation.cte.query : undefined;
}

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

/** The relations that an outer join fills with NULLs where nothing matches. */
export function optionalSideOf(join: Join): Relation[] {
  if (join.type === "left") return relationsIn([join.right]);
  if (join.type === "right") return relationsIn([join.left]);
  return join.type === "full" ? relationsIn([join]) : [];
}

export function isOperator(node: Expression, ...operators: string[]): node is Expression & { kind: "operator" } {
  return node.kind === "operator" && operators.includes(node.operator);
}

export const comparisons = ["=", "<>", "<", "<=", ">", ">=", "like", "not like", "ilike", "not ilike"];

export function isPredicate(node: Expression): boolean {
  if (node.kind === "operator") return comparisons.includes(node.operator) || node.operator.startsWith("is ");
  return ["logic", "in", "between", "quantified"].includes(node.kind);
}

/** The values that a CASE or an `if` chooses from. */
export function resultsOf(node: Expression): Expression[] | undefined {
  if (node.kind === "call" && node.name === "if") return node.args.slice(1);
  if (node.kind !== "case") return undefined;
  return [...node.branches.map(({ result }) => result), node.otherwise ?? { kind: "literal", type: "null", value: "" }];
}

/** The two sides of an equality, each way round. */
export function equalSides(predicate: Expression): [Expression, Expression][] {
  const isSingleChoice = predicate.kind === "in" && !predicate.negated && predicate.list.length === 1;
  const operands = isOperator(predicate, "=", "is not distinct from") ? predicate.operands : [];
  const [left, right] = isSingleChoice ? [predicate.operand, ...predicate.list] : operands;
  if (!left || !right) return [];
  if (left.kind === "other" && left.form === "row" && right.kind === "other" && right.form === "row") {
    return left.operands.flatMap((operand, index) =>
      equalSides({ kind: "operator", operator: "=", operands: [operand, ...right.operands.slice(index, index + 1)] }),
    );
  }
  return [
    [left, right],
    [right, left],
  ];
}

export function withoutCasts(expression: Expression): Expression {
  return expression.kind === "cast" ? withoutCasts(expression.operand) : expression;
}

/** The text of a string literal, cast or not. */
export function textOf(expression: Expression | undefined): string | undefined {
  const node = expression && withoutCasts(expression);
  return node?.kind === "literal" && node.type === "text" ? node.value : undefined;
}

/** A unit or a field, such as the `day` of an interval, in lower case. */
export function keywordOf(expression: Expression | undefined): string {
  return expression?.kind === "literal" ? expression.value.toLowerCase() : "";
}

export function isNullLiteral(expression: Expression): boolean {
  const node = withoutCasts(expression);
  return node.kind === "literal" && node.type === "null";
}

/** The choices of `IN (...)`, or of `ANY` or `ALL` over an array that is written out. */
export function choicesOf(node: Expression): { operand: Expression; list: Expression[]; negated: boolean } | undefined {
  if (node.kind === "in") return node;
  if (node.kind !== "quantified" || node.operator !== (node.quantifier === "any" ? "=" : "<>")) return undefined;
  const set = withoutCasts(node.set);
  if (set.kind !== "other" || set.form !== "array") return undefined;
  return { operand: node.operand, list: set.operands, negated: node.quantifier === "all" };
}
