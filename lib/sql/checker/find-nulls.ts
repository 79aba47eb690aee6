import { memoize } from "@/lib/memoize";
import type { Call, ColumnReference, Expression, Query, Select } from "../query";
import { childrenOf, conjunctsOf, queryOf, relationsIn } from "../walk";
import { words } from "../words";
import { derived, operator, selectOf } from "./build";
import type { CheckContext } from "./context";
import { isNullLiteral, resultsOf, withoutCasts } from "./expressions";
import { filtersOver, isOptional, isStrict, rejectsNull } from "./null-rejection";
import { hasRow } from "./probe";
import { isSameExpression } from "./same-expression";
import { armsOf, columnOf } from "./structure";

/** Where a NULL can come from: a stored column, or the query's own shape (an outer join, a CASE with no ELSE). */
type Cause = ColumnReference | "shape";

const fallbacks = words("coalesce ifnull");
const nullForEmpty = words("sum avg min max");
const nullMakers = words("nullif lag lead stddev stddev_samp variance var_samp");

/**
 * Whether a column of a query's result holds NULL. The catalog rules most out; then a probe of the stored columns, which
 * many queries share; only then is the query itself probed. "likely" is for when that last probe gives no answer.
 */
export async function findNulls(query: Query, index: number, context: CheckContext): Promise<"yes" | "likely" | "no"> {
  const causes = [...outputCauses(query, index)];
  let isLikely = causes.includes("shape");
  for (const cause of causes) {
    if (isLikely || cause === "shape") break;
    isLikely = (await hasRow({ from: [cause.relation], where: operator("is null", cause) }, context)) === true;
  }
  if (!isLikely) return "no";
  const rows = derived(query);
  const found = await hasRow({ from: [rows], where: operator("is null", columnOf(rows, index)) }, context);
  return found === undefined ? "likely" : found ? "yes" : "no";
}

/** The SELECT's rows before any is cut or merged, with one expression as their only column. */
export function valuesOf(expression: Expression, select: Select): Select {
  const { from, where, groupBy, groupingSets, having } = select;
  return selectOf([withoutCasts(expression)], { from, where, groupBy, groupingSets, having });
}

function outputCauses(query: Query, index: number): Set<Cause> {
  const causes = armsOf(query).flatMap((arm): Cause[] => {
    if (arm.kind === "values") return arm.rows.some((row) => row[index] && isNullLiteral(row[index])) ? ["shape"] : [];
    const output = arm.outputs[index]?.expression;
    return output && arm.kind === "select" ? causesIn(arm)(output) : [];
  });
  return new Set(causes);
}

const causesIn = memoize((select: Select) => {
  const causesOf: (node: Expression) => Cause[] = memoize((node: Expression) => {
    const filters = node.kind === "column" ? filtersOver(node.relation, select) : conjunctsOf(select.where);
    const isNode = (other: Expression): boolean => isSameExpression(node, other);
    const isRuledOut = [...filters, ...conjunctsOf(select.having)].some((filter) => rejectsNull(filter, isNode));
    return isRuledOut ? [] : [...new Set(ownCauses(node, select, causesOf))];
  });
  return causesOf;
});

function ownCauses(node: Expression, select: Select, causesOf: (node: Expression) => Cause[]): Cause[] {
  if (isNullLiteral(node)) return ["shape"];
  if (node.kind === "column") return columnCauses(node, select);
  if (node.kind === "subquery") {
    return node.use === "scalar" && !isCount(node.query.outputs[0]?.expression) ? ["shape"] : [];
  }
  const results = resultsOf(node);
  if (results) return results.flatMap(causesOf);
  if (node.kind === "operator" && node.operator.includes(">>")) return ["shape"];
  if (isStrict(node)) return childrenOf(node).flatMap(causesOf);
  return node.kind === "call" ? callCauses(node, select, causesOf) : [];
}

function columnCauses(column: ColumnReference, select: Select): Cause[] {
  const { relation, index } = column;
  if (!relationsIn(select.from).includes(relation)) return [];
  if (isOptional(relation, select)) return ["shape"];
  if (relation.kind === "table") return relation.table.columns[index]?.nullable ? [column] : [];
  const query = queryOf(relation);
  return query ? [...outputCauses(query, index)] : [];
}

function callCauses(call: Call, select: Select, causesOf: (node: Expression) => Cause[]): Cause[] {
  if (fallbacks.has(call.name)) {
    const causes = call.args.map(causesOf);
    return causes.every((some) => some.length > 0) ? (causes.at(-1) ?? []) : [];
  }
  // The usual guard of a divisor. A count of a group's rows is never 0.
  if (call.name === "nullif" && call.args[0]?.kind === "call" && call.args[0].star && !call.args[0].filter) return [];
  if (nullMakers.has(call.name)) return ["shape"];
  if (!nullForEmpty.has(call.name)) return [];
  const mayBeOverNoRows = call.filter || (!call.window && select.groupBy.length === 0 && select.where);
  return mayBeOverNoRows ? ["shape"] : call.args.flatMap(causesOf);
}

function isCount(expression: Expression | undefined): boolean {
  return expression?.kind === "call" && expression.name === "count";
}
