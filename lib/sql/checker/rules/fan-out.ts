import { tableKey } from "@/lib/sources/catalog";
import type { Call, ColumnReference, Expression, Query, Relation, Select } from "../../query";
import { nodesIn, relationsIn } from "../../walk";
import { words } from "../../words";
import type { RuleContext } from "../budget";
import { countSubjects } from "../count-subject";
import { isPredicate, resultsOf, withoutCasts } from "../expressions";
import { flatten } from "../flatten";
import { nameWords } from "../name-words";
import { hasRepeatedRows } from "../repeated-rows";
import { error, type Problem, warning } from "../rule";
import { spell, spellRelation } from "../spell";
import { aggregatesOf, definitionsOf, isGrouped, relationsReadBy, selectsIn } from "../structure";
import { fixedBy, primaryKeyOf } from "../uniqueness";

const affected = words(`sum count avg stddev stddev_pop stddev_samp variance var_pop var_samp percentile_cont
  percentile_disc`);

/** A join to the many side repeats the other side's rows, and an aggregate takes in every repeat. */
export async function fanOut(query: Query, context: RuleContext): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const select of selectsIn(query).map(flatten)) {
    for (const call of aggregatesOf(select)) {
      const isAffected = affected.has(call.name) && !(call.window && isGrouped(select));
      const problem = isAffected && context.hasTime() && (await checkAggregate(call, select, context));
      if (problem) problems.push(problem);
    }
  }
  return problems;
}

async function checkAggregate(call: Call, select: Select, context: RuleContext): Promise<Problem | undefined> {
  const relations = relationsIn(select.from);
  const inputs = call.name.startsWith("percentile") ? call.orderBy.map(({ expression }) => expression) : call.args;
  const values = inputs.flatMap(valueColumns).filter((column) => relations.includes(column.relation));
  const isCount = call.name === "count" || (call.name === "sum" && values.length === 0);
  const named = isCount ? countSubjects(call, select, relations).slice(0, 1) : [];
  const measured =
    named.length > 0 ? named : [...new Set(values.flatMap(({ relation }) => ownersOf(relation, relations)))];
  if (measured.length === 0) return undefined;

  const groups = call.window?.partitionBy ?? select.groupBy;
  const looseInGroup = fixedBy(select, { values: groups }).loose;
  // With one such row in each group, an average is that row's value and a count is plainly of the joined rows.
  const isHarmlessAlone = call.distinct || (isCount ? named.length === 0 : call.name !== "sum");
  if (isHarmlessAlone && !measured.some((relation) => looseInGroup.includes(relation))) return undefined;
  if (call.distinct) return isCount ? undefined : checkDistinct(call, select, measured, context);

  const { loose } = fixedBy(select, { relations: measured, values: groups });
  const [firstLoose] = loose;
  if (!firstLoose) return undefined;
  const harm = isHarmlessAlone ? (isCount ? "among others" : "unevenly") : "at all";
  const isRepeated = await hasRepeatedRows({ select, call, measured, groups, harm }, context);
  if (!(isRepeated ?? loose.some((relation) => isChildOf(relation, relations)))) return undefined;

  const one = measured.map(spellRelation).join(" and ");
  const finest = loose.find(
    (relation) => context.hasTime() && fixedBy(select, { relations: [relation] }).loose.length === 0,
  );
  const many = spellRelation(finest ?? firstLoose);
  const key = measured.flatMap((relation) => primaryKeyOf(relation) ?? []);
  const fix =
    isCount && key.length === 1
      ? `Use count(DISTINCT ${key.map((column) => spell(column, context))}) to count ${one}, or count(*) for the joined rows.`
      : `Aggregate ${many} in a subquery before the join, test it with EXISTS, or aggregate a column of ${many} instead.`;
  const message = `${spell(call, context)} takes in a row of ${one} once for each row of ${many} joined to it. ${fix}`;
  return isRepeated && call.name === "sum" && call.args.some(isTotal) ? error(message) : warning(message);
}

/** A LATERAL subquery's value belongs to the rows that it is computed for. */
function ownersOf(relation: Relation, relations: Relation[]): Relation[] {
  return [relation, ...relationsReadBy(relation).filter((read) => relations.includes(read))];
}

/** With no word from the data, only a declared foreign key shows that a table is on the many side. */
function isChildOf(child: Relation, relations: Relation[]): boolean {
  const tables = relations.flatMap((relation) => (relation.kind === "table" ? [tableKey(relation.table)] : []));
  return child.kind === "table" && child.table.foreignKeys.some((key) => tables.includes(key.table));
}

function checkDistinct(call: Call, select: Select, measured: Relation[], context: RuleContext): Problem | undefined {
  const { loose } = fixedBy(select, { values: [...select.groupBy, ...call.args] });
  if (!measured.some((relation) => loose.includes(relation))) return undefined;
  return warning(
    `${spell(call, context)} merges different rows that hold the same value. Leave out DISTINCT; if a join repeats ` +
      "the rows, test the other table with EXISTS or aggregate it in a subquery first.",
  );
}

/** The columns that give an argument its value. Those that only choose a branch do not. */
function valueColumns(argument: Expression): ColumnReference[] {
  const node = withoutCasts(argument);
  if (isPredicate(node)) return [];
  return resultsOf(node)?.flatMap(valueColumns) ?? nodesIn([node]).filter((part) => part.kind === "column");
}

/** A price may be summed once for each sale on purpose, but what is a total already is never meant to be added twice. */
function isTotal(argument: Expression): boolean {
  const node = withoutCasts(argument);
  if (node.kind !== "column") return false;
  const isSum = (definition: Expression): boolean => definition.kind === "call" && definition.name === "sum";
  return nameWords(node.name).join() === "total" || definitionsOf(node).some(isSum);
}
