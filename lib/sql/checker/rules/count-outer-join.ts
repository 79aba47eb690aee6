import type { Call, ColumnReference, Join, Query, Relation, Select } from "../../query";
import { conditionsOf, conjunctsOf, joinsIn, relationsIn } from "../../walk";
import { allOf, countAll, integer, operator } from "../build";
import type { CheckContext } from "../context";
import { countSubjects } from "../count-subject";
import { flatten } from "../flatten";
import { isColumnOf, isOptional } from "../null-rejection";
import { ancestorsOf } from "../parents";
import { hasRow } from "../probe";
import { type Problem, warning } from "../rule";
import { spell, spellRelation } from "../spell";
import { aggregatesOf, columnsIn, equalSides, isOperator, optionalSideOf, selectsIn } from "../structure";
import { fixedBy, primaryKeyOf } from "../uniqueness";

/** An outer join keeps a row that has no match, so `count(*)` gives 1 where there is nothing to count. */
export async function countOuterJoin(query: Query, context: CheckContext): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const select of selectsIn(query).map(flatten)) {
    for (const join of joinsIn(select.from).filter(({ type }) => type === "left" || type === "right")) {
      const problem = await checkJoin(join, select, context);
      if (!problem) continue;
      problems.push(problem);
      break;
    }
  }
  return problems;
}

async function checkJoin(join: Join, select: Select, context: CheckContext): Promise<Problem | undefined> {
  const optional = optionalSideOf(join);
  const joinColumns = conditionsOf(join)
    .flatMap(equalSides)
    .map(([side]) => side)
    .filter(isColumnOf(optional));
  const [match] = joinColumns;
  if (!match || !isOptional(match.relation, select) || tellsUnmatchedApart(select, optional)) return undefined;
  const count = aggregatesOf(select).find((call) => countsUnmatched(call, select, optional));
  if (!count) return undefined;

  // Over a lookup, every row is counted once, matched or not, and that is what count(*) is for.
  const isNamed = countSubjects(count, select, optional).length > 0;
  const kept = relationsIn([join]).filter((relation) => !optional.includes(relation));
  const isLookup = !fixedBy(select, { relations: kept }).loose.includes(match.relation);
  if (!isNamed && (isLookup || !(await matchesMany(match, joinColumns, context)))) return undefined;
  const where = allOf([select.where, operator("is null", match)]);
  if ((await hasRow({ from: select.from, where }, context)) === false) return undefined;

  const table = spellRelation(match.relation);
  const fix = `count(${spell(match, context)})`;
  return warning(
    `${spell(count, context)} counts a row with no match in ${table} as 1. To count ${table}, use ${fix}.`,
  );
}

/** An anti-join, a group of their own, or a second count beside it shows that the unmatched rows were thought of. */
function tellsUnmatchedApart(select: Select, optional: Relation[]): boolean {
  const isOptionalColumn = isColumnOf(optional);
  const isAntiJoin = conjunctsOf(select.where).some(
    (test) => isOperator(test, "is null") && test.operands.some(isOptionalColumn),
  );
  const isGroupedBy = select.groupBy.flatMap(columnsIn).some(isOptionalColumn);
  const countsMatches = aggregatesOf(select).some(({ name, args }) => name === "count" && args.some(isOptionalColumn));
  return isAntiJoin || isGroupedBy || countsMatches;
}

function countsUnmatched(call: Call, select: Select, optional: Relation[]): boolean {
  const [argument] = call.args;
  const isConstant =
    argument?.kind === "literal" && (call.name === "count" || (call.name === "sum" && argument.value === "1"));
  const isMisnamed = call.name === "count" && argument?.kind === "column" && !optional.includes(argument.relation);
  if (call.distinct || !(call.star || isConstant || (isMisnamed && countSubjects(call, select, optional).length > 0))) {
    return false;
  }
  const isOptionalColumn = isColumnOf(optional);
  if (call.filter && columnsIn(call.filter).some(isOptionalColumn)) {
    return false;
  }
  return !isAboveOne(call, select);
}

/** In `HAVING count(*) > 1`, it makes no difference whether nothing is counted as 0 or as 1. */
function isAboveOne(count: Call, select: Select): boolean {
  const [test] = ancestorsOf(count, select);
  const limit = test && isOperator(test, ">", ">=") && test.operands[0] === count ? test.operands[1] : undefined;
  return limit?.kind === "literal" && Number(limit.value) >= (test && isOperator(test, ">") ? 1 : 2);
}

async function matchesMany(
  match: ColumnReference,
  groupBy: ColumnReference[],
  context: CheckContext,
): Promise<boolean> {
  if (primaryKeyOf(match.relation)) return true;
  const having = operator(">", countAll, integer(1));
  const where = operator("is not null", match);
  return (await hasRow({ from: [match.relation], where, groupBy, having }, context)) === true;
}
