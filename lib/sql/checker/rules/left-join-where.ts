import type { Expression, Join, Query, Relation, Select } from "../../query";
import { conditionsOf, conjunctsOf, joinsIn } from "../../walk";
import type { RuleContext } from "../budget";
import { equalSides, isOperator } from "../expressions";
import { keysBetween } from "../foreign-keys";
import { filtersOver, isColumnOf, isOptional, rejectsNull, showsMatch } from "../null-rejection";
import { type Problem, warning } from "../rule";
import { spell, spellRelation } from "../spell";
import { optionalSidesOf, selectsIn } from "../structure";

/** A condition that the NULLs of an unmatched row cannot pass turns an outer join into an inner one. */
export function leftJoinWhere(query: Query, context: RuleContext): Problem[] {
  return selectsIn(query).flatMap((select) =>
    joinsIn(select.from).flatMap((join) =>
      optionalSidesOf(join).flatMap((side) => checkSide(side, join, select, context)),
    ),
  );
}

function checkSide(optional: Relation[], join: Join, select: Select, context: RuleContext): Problem[] {
  if (!context.hasTime()) return [];
  const undoing = filtersOver(join, select).filter((filter) => rejectsNull(filter, isColumnOf(optional)));
  const [filter] = undoing;
  const asksForMatch = (test: Expression): boolean =>
    isOperator(test, "is not null") && test.operands.some((column) => showsMatch(column, join, optional));
  if (!filter || undoing.some(asksForMatch) || alwaysMatches(join, optional, select, context)) {
    return [];
  }
  const kind = `${join.type.toUpperCase()} JOIN`;
  const table = optional.map(spellRelation).join(" and ");
  const fix = conjunctsOf(select.where).includes(filter)
    ? "To keep them, move the condition into that join's ON"
    : "To keep them, make the later join a LEFT JOIN too";
  return [
    warning(
      `${spell(filter, context)} drops the rows with no match in ${table}, which undoes the ${kind}. ${fix}; ` +
        "otherwise write a plain JOIN.",
    ),
  ];
}

/** A lookup along a foreign key that is never NULL leaves no row unmatched, so there is nothing to lose. */
function alwaysMatches(join: Join, [parent]: Relation[], select: Select, context: RuleContext): boolean {
  const conditions = conditionsOf(join);
  const followsKey = ([from, to]: [Expression, Expression]): boolean => {
    if (from.kind !== "column" || to.kind !== "column" || !from.origin || !to.origin || to.relation !== parent) {
      return false;
    }
    const { relation, column } = from.origin;
    const keys = keysBetween(relation.table, to.origin.relation.table, context.grant);
    return (
      !column.nullable && !isOptional(from.relation, select) && keys.some((key) => key.columns.includes(column.name))
    );
  };
  return parent?.kind === "table" && conditions.every((condition) => equalSides(condition).some(followsKey));
}
