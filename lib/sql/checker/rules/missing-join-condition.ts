import type { Call, ColumnReference, Expression, FromItem, Query, Relation, Select } from "../../query";
import { clausesOf, conjunctsOf, joinsIn, nodesIn, queryOf, relationsIn } from "../../walk";
import type { RuleContext } from "../budget";
import { allOf, integer } from "../build";
import { equalSides } from "../expressions";
import { foreignKeyCondition } from "../join-advice";
import { hasRow } from "../probe";
import { error, type Problem, warning } from "../rule";
import { isSameExpression } from "../same-expression";
import { spell, spellRelation } from "../spell";
import { aggregatesOf, columnsIn, isGrouped, predicatesOf, relationsReadBy, selectsIn } from "../structure";
import { fixedBy } from "../uniqueness";

/** Tables that no condition ties together are paired in every way. */
export async function missingJoinCondition(query: Query, context: RuleContext): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const select of selectsIn(query)) {
    if (!context.hasTime()) break;
    const mistyped = selfComparisons(select, context);
    problems.push(...mistyped, ...untiedSubqueries(select, context));
    if (mistyped.length === 0) problems.push(...(await untiedTables(select, context)));
  }
  return problems;
}

function selfComparisons(select: Select, context: RuleContext): Problem[] {
  const inWhere = conjunctsOf(select.where);
  return predicatesOf(select)
    .filter((test) => equalSides(test).some(([one, other]) => one.kind === "column" && isSameExpression(one, other)))
    .map((test) => {
      const message = `${spell(test, context)} compares a column with itself. Take one side from the other table.`;
      return inWhere.includes(test) || !context.hasTime() || islandsOf(select).length < 2
        ? warning(message)
        : error(message);
    });
}

/** EXISTS with no column of the outer query, or IN over nothing but its columns, is the same for every row. */
function untiedSubqueries(select: Select, context: RuleContext): Problem[] {
  const outer = relationsIn(select.from);
  return nodesIn(conjunctsOf(select.where)).flatMap((node) => {
    if (node.kind !== "subquery" || node.query.kind !== "select" || outer.length === 0) return [];
    const inner = relationsIn(node.query.from);
    const join = foreignKeyCondition(inner, outer, context.grant);
    if (node.use === "exists" && join && !columnsIn(node).some((column) => outer.includes(column.relation))) {
      return [warning(`EXISTS names no column of the outer query, so it is the same for every row. Add ${join}.`)];
    }
    const selected = node.query.outputs[0]?.expression;
    if (node.use !== "set" || selected?.kind !== "column" || inner.length === 0 || inner.includes(selected.relation)) {
      return [];
    }
    const tables = inner.map(spellRelation).join(" or ");
    return [
      warning(`The subquery selects the outer query's ${spell(selected, context)}. Select a column of ${tables}.`),
    ];
  });
}

async function untiedTables(select: Select, context: RuleContext): Promise<Problem[]> {
  const islands = islandsOf(select);
  if (islands.length < 2 || ignoresRepeats(select)) return [];
  const { loose } = fixedBy(select, {});
  const candidates = islands.filter((island) => island.some((one) => loose.includes(one) && readsTable(one)));
  for (const [index, island] of candidates.entries()) {
    for (const earlier of candidates.slice(0, index)) {
      if (!context.hasTime()) return [];
      const join = foreignKeyCondition(earlier, island, context.grant);
      if (isCrossedOnPurpose(earlier, island, select) && (!join || shareTable(earlier, island))) continue;
      if ((await isLookedUp(island, select, context)) || (await isLookedUp(earlier, select, context))) continue;
      const [one, other] = [earlier, island].map((relations) => relations.map(spellRelation).join(" and "));
      const fix = join ? `Join them on ${join}.` : "Add a join condition, or write CROSS JOIN if every pair is meant.";
      return [
        warning(
          `No condition ties ${other} to ${one}, so every row of one is paired with every row of the other. ${fix}`,
        ),
      ];
    }
  }
  return [];
}

/** One row of distinct counts and extremes, each of one table, is the same however often the rows are paired. */
function ignoresRepeats(select: Select): boolean {
  const isUnaffected = (call: Call): boolean =>
    (call.distinct || call.name === "min" || call.name === "max") &&
    new Set(columnsIn(call).map(({ relation }) => relation)).size === 1;
  return isGrouped(select) && select.groupBy.length === 0 && !select.where && aggregatesOf(select).every(isUnaffected);
}

/** The relations of a FROM, in the groups that its conditions tie together. */
function islandsOf(select: Select): Relation[][] {
  const relations = relationsIn(select.from);
  if (relations.length < 2) return [];
  const ties = [
    ...predicatesOf(select)
      .flatMap(tiesOf)
      .map((columns) => columns.map(({ relation }) => relation)),
    ...relations.map((one) => [one, ...relationsReadBy(one)]),
  ];
  let islands = relations.map((relation) => [relation]);
  for (const tie of ties) {
    const touched = islands.filter((island) => island.some((relation) => tie.includes(relation)));
    if (touched.length > 1) islands = [touched.flat(), ...islands.filter((island) => !touched.includes(island))];
  }
  return islands;
}

/** The columns that a predicate compares across relations. An alternative that does without them undoes the tie. */
function tiesOf(predicate: Expression): ColumnReference[][] {
  if (predicate.kind !== "logic") {
    const columns = columnsIn(predicate);
    return columns.some(({ relation }) => relation !== columns[0]?.relation) ? [columns] : [];
  }
  const ties = predicate.operands.flatMap(tiesOf);
  const isTied = (arm: Expression): boolean =>
    columnsIn(arm).some((column) => ties.flat().some((tied) => isSameExpression(tied, column)));
  return predicate.operator !== "or" || predicate.operands.every(isTied) ? ties : [];
}

function readsTable(relation: Relation): boolean {
  const query = queryOf(relation);
  if (!query) return relation.kind === "table";
  return selectsIn(query).some(({ from }) => relationsIn(from).some(({ kind }) => kind === "table" || kind === "cte"));
}

function isCrossedOnPurpose(one: Relation[], other: Relation[], select: Select): boolean {
  const holds = (item: FromItem, island: Relation[]): boolean => relationsIn([item]).some((at) => island.includes(at));
  return joinsIn(select.from).some(
    ({ type, on, left, right }) =>
      (type === "cross" || (on && columnsIn(on).length === 0)) &&
      ((holds(left, one) && holds(right, other)) || (holds(left, other) && holds(right, one))),
  );
}

function shareTable(one: Relation[], other: Relation[]): boolean {
  return one.some((a) => other.some((b) => a.kind === "table" && b.kind === "table" && a.table === b.table));
}

/** A table of settings, or a row picked by a name that is not declared unique, multiplies nothing. */
async function isLookedUp(island: Relation[], select: Select, context: RuleContext): Promise<boolean> {
  const own = predicatesOf(select).filter((test) => columnsIn(test).some((column) => island.includes(column.relation)));
  // Picked out and then never used, the row was meant to narrow the other tables.
  const tested = new Set(own.flatMap(columnsIn));
  const isUsed = clausesOf(select)
    .flatMap(columnsIn)
    .some((column) => island.includes(column.relation) && !tested.has(column));
  if (own.length > 0 && !isUsed) return false;
  return (await hasRow({ from: island, where: allOf(own), offset: integer(1) }, context)) === false;
}
