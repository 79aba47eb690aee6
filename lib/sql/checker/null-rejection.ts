import { memoize } from "@/lib/memoize";
import type { ColumnReference, Expression, FromItem, Join, Relation, Select } from "../query";
import { childrenOf, conditionsOf, conjunctsOf, joinsIn, nodesIn } from "../walk";
import { words } from "../words";
import { isOperator } from "./expressions";
import { optionalSidesOf } from "./structure";

/** Functions that give NULL exactly when an argument is NULL. */
const strictFunctions =
  words(`abs age btrim cardinality ceil ceiling char_length date date_add date_format date_part date_sub
  date_trunc datediff day extract floor initcap left length lower ltrim month power replace right round rtrim split_part
  sqrt substr substring timezone to_char trim trunc upper year`);

/** Whether an expression is NULL whenever one of its parts is. */
export function isStrict(node: Expression): boolean {
  if (node.kind === "operator") return !node.operator.startsWith("is ");
  if (node.kind === "call") return strictFunctions.has(node.name);
  return node.kind === "cast" || (node.kind === "other" && ["collate", "interval"].includes(node.form));
}

/** Whether a predicate cannot be true for a row in which the expressions that `isNull` picks are NULL. */
export function rejectsNull(predicate: Expression, isNull: (expression: Expression) => boolean): boolean {
  const givesNull: (node: Expression) => boolean = memoize((node: Expression) => {
    if (isNull(node)) return true;
    if (node.kind === "in" || node.kind === "between" || node.kind === "quantified") return givesNull(node.operand);
    return isStrict(node) && childrenOf(node).some(givesNull);
  });
  const neverIs = (node: Expression, truth: boolean): boolean => {
    if (node.kind === "logic") {
      const never = (operand: Expression): boolean => neverIs(operand, node.operator === "not" ? !truth : truth);
      return (node.operator === "and") === truth ? node.operands.some(never) : node.operands.every(never);
    }
    const tests = truth ? ["is not null", "is true", "is false"] : ["is null", "is not true", "is not false"];
    return isOperator(node, ...tests) ? node.operands.some(givesNull) : givesNull(node);
  };
  return neverIs(predicate, true);
}

export function isColumnOf(relations: Relation[]): (expression: Expression) => expression is ColumnReference {
  return (expression): expression is ColumnReference =>
    expression.kind === "column" && relations.includes(expression.relation);
}

/** The predicates that every row of a FROM item must pass: WHERE, and the conditions of the inner joins around it. */
export function filtersOver(item: FromItem, select: Select): Expression[] {
  const around: Join[] = [];
  const parents = parentJoinsOf(select);
  for (let join = parents.get(item); join; join = parents.get(join)) around.push(join);
  return [...conjunctsOf(select.where), ...around.filter(({ type }) => type === "inner").flatMap(conditionsOf)];
}

const parentJoinsOf = memoize(
  (select: Select) =>
    new Map(joinsIn(select.from).flatMap((join) => [join.left, join.right].map((side) => [side, join]))),
);

/** Whether a relation is on the optional side of an outer join whose unmatched rows reach the result. */
export function isOptional(relation: Relation, select: Select): boolean {
  return optionalRelationsOf(select).has(relation);
}

const optionalRelationsOf = memoize((select: Select): Set<Relation> => {
  const survives = (side: Relation[], join: Join): boolean =>
    !filtersOver(join, select).some((filter) => rejectsNull(filter, isColumnOf(side)));
  const sides = joinsIn(select.from).flatMap((join) => optionalSidesOf(join).filter((side) => survives(side, join)));
  return new Set(sides.flat());
});

/** The columns of one side that a join's condition does not let be NULL. */
export function matchColumnsOf(join: Join, side: Relation[]): ColumnReference[] {
  return conditionsOf(join).flatMap((condition) =>
    nodesIn([condition])
      .filter(isColumnOf(side))
      .filter((column) => rejectsNull(condition, (node) => node === column)),
  );
}

/** Whether an expression is a column that is NULL only where the outer join found no match. */
export function showsMatch(node: Expression, join: Join, side: Relation[]): boolean {
  if (!isColumnOf(side)(node)) return false;
  const isJoinedOn = matchColumnsOf(join, side).some(
    ({ relation, index }) => relation === node.relation && index === node.index,
  );
  return isJoinedOn || !node.origin?.column.nullable || /^id$|_id$/i.test(node.name);
}
