import type { Call, ColumnReference, Expression, Query, Relation, Select } from "../../query";
import { nodesIn, queryOf, relationsIn } from "../../walk";
import type { RuleContext } from "../budget";
import { countAll, derived, operator, scalar, selectOf } from "../build";
import { countSubjects } from "../count-subject";
import { flatten } from "../flatten";
import { hasRow } from "../probe";
import { type Problem, warning } from "../rule";
import { spell } from "../spell";
import { aggregatesOf, armsOf, columnOf, columnsIn, isGrouped, selectsIn } from "../structure";
import { fixedBy } from "../uniqueness";

/** UNION and DISTINCT merge rows that look alike, so two sales of the same amount are summed as one. */
export async function unionDedup(query: Query, context: RuleContext): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const select of selectsIn(query).map(flatten)) {
    for (const call of aggregatesOf(select).filter(({ distinct }) => !distinct)) {
      for (const { relation, index } of context.hasTime() ? measuredColumns(call, select) : []) {
        const rows = queryOf(relation);
        if (!rows || !mergesRows(rows) || armsOf(rows).every((arm) => carriesKey(arm, index))) continue;
        const where = operator("<", countOf(rows), countOf(withDuplicates(rows)));
        if ((await hasRow({ from: [derived(selectOf([countAll], {}))], where }, context)) === false) continue;
        const [word, fix] = rows.kind === "set" ? ["UNION", "Use UNION ALL"] : ["DISTINCT", "Leave it out"];
        const message = `${word} merges rows that look alike before ${spell(call, context)} sees them.`;
        problems.push(warning(`${message} ${fix}, or select each row's key too.`));
      }
    }
  }
  return problems;
}

function measuredColumns(call: Call, select: Select): ColumnReference[] {
  if (call.name === "sum" || call.name === "avg") return nodesIn(call.args).filter((node) => node.kind === "column");
  if (call.name !== "count") return [];
  return relationsIn(select.from).flatMap((relation) => {
    const rows = queryOf(relation);
    if (rows?.kind !== "set") return [];
    const columns = rows.outputs.map((_, index) => columnOf(relation, index));
    const amount = columns.find(({ index }) => isAmount(rows.outputs[index]?.expression));
    // Counting a UNION of names or keys is a way to count distinct ones, unless the count claims to be of its tables' rows.
    const isOfRows = armsOf(rows).every(
      (arm) => arm.kind === "select" && countSubjects(call, select, relationsIn(arm.from)).length > 0,
    );
    return amount ? [amount] : columns.slice(0, isOfRows || isOneEach(relation, select) ? 1 : 0);
  });
}

function isAmount(node: Expression | undefined): boolean {
  return node?.kind === "column" && node.origin?.column.kind === "decimal";
}

/** Grouped by all of a UNION's columns, every count is 1. */
function isOneEach(relation: Relation, select: Select): boolean {
  return relationsIn(select.from).length === 1 && !fixedBy(select, { values: select.groupBy }).loose.includes(relation);
}

function mergesRows(query: Query): boolean {
  if (query.kind !== "set") return query.kind === "select" && query.distinct;
  return query.operator === "union" && (!query.all || mergesRows(query.left) || mergesRows(query.right));
}

/** Whether an arm's columns tell apart the rows that one of them is taken from. */
function carriesKey(arm: Query, index: number): boolean {
  const select = arm.kind === "select" ? flatten(arm) : undefined;
  const values = select?.outputs.map(({ expression }) => expression) ?? [];
  const measure = values[index];
  if (!select || !measure || isGrouped(select)) return false;
  const { loose } = fixedBy(select, { values });
  const hasUndeclaredKey = (column: ColumnReference): boolean =>
    values.some((value) => value.kind === "column" && value.relation === column.relation && /^id$/i.test(value.name));
  const columns = columnsIn(measure);
  if (columns.length === 0) return loose.length === 0;
  return columns.every((column) => !loose.includes(column.relation) || hasUndeclaredKey(column));
}

function withDuplicates(query: Query): Query {
  if (query.kind === "select") return { ...query, distinct: false };
  if (query.kind === "values" || query.operator !== "union") return query;
  return { ...query, all: true, left: withDuplicates(query.left), right: withDuplicates(query.right) };
}

function countOf(query: Query): Expression {
  return scalar(selectOf([countAll], { from: [derived(query)] }));
}
