import type { Call, ColumnReference, Expression, Join, Query, Relation, Select } from "../../query";
import { conditionsOf, conjunctsOf, joinsIn, relationsIn } from "../../walk";
import type { RuleContext } from "../budget";
import { allOf, countAll, integer, operator } from "../build";
import { countSubjects } from "../count-subject";
import { equalSides, isOperator } from "../expressions";
import { flatten } from "../flatten";
import { isColumnOf, isOptional, matchColumnsOf, showsMatch } from "../null-rejection";
import { ancestorsOf } from "../parents";
import { hasRow } from "../probe";
import { type Problem, warning } from "../rule";
import { spell, spellRelation } from "../spell";
import { aggregatesOf, columnsIn, optionalSidesOf, selectsIn } from "../structure";
import { fixedBy, primaryKeyOf } from "../uniqueness";

/** An outer join keeps a row that has no match, so `count(*)` gives 1 where there is nothing to count. */
export async function countOuterJoin(query: Query, context: RuleContext): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const select of selectsIn(query).map(flatten)) {
    // In a chain of joins, the rows that are counted are the last table's.
    const sides = joinsIn(select.from).flatMap((join) => optionalSidesOf(join).map((side) => ({ join, side })));
    for (const { join, side } of sides.reverse()) {
      const problem = context.hasTime() && (await checkSide(side, join, select, context));
      if (!problem) continue;
      problems.push(problem);
      break;
    }
  }
  return problems;
}

async function checkSide(
  optional: Relation[],
  join: Join,
  select: Select,
  context: RuleContext,
): Promise<Problem | undefined> {
  const [match] = matchColumnsOf(join, optional);
  if (!match || !isOptional(match.relation, select) || tellsUnmatchedApart(optional, join, select)) return undefined;
  const count = aggregatesOf(select).find((call) => countsUnmatched(call, select, optional));
  if (!count) return undefined;

  // Over a lookup, every row is counted once, matched or not, and that is what count(*) is for.
  const isNamed = countSubjects(count, select, optional).length > 0;
  const kept = relationsIn([join]).filter((relation) => !optional.includes(relation));
  const isLookup = !fixedBy(select, { relations: kept }).loose.includes(match.relation);
  if (!isNamed && (isLookup || !(await matchesMany(match, join, context)))) return undefined;
  const where = allOf([select.where, operator("is null", match)]);
  if ((await hasRow({ from: select.from, where }, context)) === false) return undefined;

  const table = spellRelation(match.relation);
  const fix = `To count ${table}, use count(${spell(match, context)}).`;
  return warning(`${spell(count, context)} counts a row with no match in ${table} as 1. ${fix}`);
}

/** An anti-join, a group of their own, or a count of the matches beside it shows that the others were thought of. */
function tellsUnmatchedApart(optional: Relation[], join: Join, select: Select): boolean {
  const isMatch = (node: Expression): boolean => showsMatch(node, join, optional);
  const isAntiJoin = conjunctsOf(select.where).some(
    (test) => isOperator(test, "is null") && test.operands.some(isMatch),
  );
  const isGroupedBy = select.groupBy.flatMap(columnsIn).some(isColumnOf(optional));
  return (
    isAntiJoin || isGroupedBy || aggregatesOf(select).some(({ name, args }) => name === "count" && args.some(isMatch))
  );
}

function countsUnmatched(call: Call, select: Select, optional: Relation[]): boolean {
  const [argument] = call.args;
  const needsMatch = call.filter && columnsIn(call.filter).some(isColumnOf(optional));
  if (call.distinct || needsMatch || isAboveOne(call, select)) return false;
  if (call.name === "sum") return argument?.kind === "literal" && argument.value === "1";
  if (call.name !== "count" || argument?.kind !== "column") {
    return call.star || (call.name === "count" && argument?.kind === "literal");
  }
  // A column of the kept side counts every row too. Named for its own table, it is a case of fan-out instead.
  const isOwnCount = countSubjects(call, select, [argument.relation]).length > 0;
  return !isOptional(argument.relation, select) && select.groupBy.length > 0 && !isOwnCount;
}

/** In `HAVING count(*) > 1`, it makes no difference whether nothing is counted as 0 or as 1. */
function isAboveOne(count: Call, select: Select): boolean {
  const [test] = ancestorsOf(count, select);
  if (!test || !isOperator(test, ">", ">=")) return false;
  const limit = test.operands[1];
  return limit?.kind === "literal" && Number(limit.value) >= (test.operator === ">" ? 1 : 2);
}

async function matchesMany(match: ColumnReference, join: Join, context: RuleContext): Promise<boolean> {
  if (primaryKeyOf(match.relation)) return true;
  const groupBy = conditionsOf(join)
    .flatMap(equalSides)
    .map(([side]) => side)
    .filter((side) => columnsIn(side).length > 0 && columnsIn(side).every(isColumnOf([match.relation])));
  const having = operator(">", countAll, integer(1));
  const where = operator("is not null", match);
  return (await hasRow({ from: [match.relation], where, groupBy, having }, context)) === true;
}
