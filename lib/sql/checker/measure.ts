import { tableKey } from "@/lib/sources/catalog";
import type { Call, ColumnReference, Expression, Relation, Select } from "../query";
import { conjunctsOf, joinsIn, queryOf, relationsIn } from "../walk";
import { operator } from "./build";
import { equalSides, isNullLiteral, isOperator, isPredicate, withoutCasts } from "./expressions";
import { flatten } from "./flatten";
import { isOptional } from "./null-rejection";
import { fingerprint, isSameExpression, uniqueLabel } from "./same-expression";
import { predicatesOf } from "./structure";
import { fixedBy } from "./uniqueness";

/**
 * A text for what a sum or a count adds up: the value, the tables and every condition. Two expressions with the same
 * text give the same number. Undefined for anything else, and when in doubt.
 */
export function measureOf(expression: Expression, select: Select, isNested = false): string | undefined {
  const node = withoutScaling(expression);
  if (node.kind === "call") return measureOfCall(node, select, isNested);
  const query = node.kind === "column" ? queryOf(node.relation) : node.kind === "subquery" ? node.query : undefined;
  const inner = query?.kind === "select" ? flatten(query) : undefined;
  const output = inner?.outputs[node.kind === "column" ? node.index : 0]?.expression;
  return inner && output && measureOf(output, inner, true);
}

/** Whether an average of ones and zeros runs only over the rows that give a one. */
export function isAlwaysCounted(call: Call, select: Select): boolean {
  const { value, conditions } = conditionalValue(call, select);
  const filters = predicatesOf(select);
  const isGiven = (condition: Expression): boolean => filters.some((filter) => isSameExpression(filter, condition));
  return value === undefined && !call.filter && conditions.length > 0 && conditions.every(isGiven);
}

/** An expression without what only guards, converts or scales it: casts, `nullif(x, 0)`, `100.0 * x`. */
export function withoutScaling(expression: Expression): Expression {
  const node = withoutCasts(expression);
  const isGuard = node.kind === "call" && ["nullif", "coalesce", "ifnull"].includes(node.name);
  const parts = isGuard ? node.args : isOperator(node, "*") ? node.operands : [];
  const isNeutral = (part: Expression): boolean => [0, 1, 100].includes(numberOf(part));
  const [kept, ...others] = parts.filter((part) => !isNeutral(part));
  return kept && others.length === 0 ? withoutScaling(kept) : node;
}

function measureOfCall(call: Call, select: Select, isNested: boolean): string | undefined {
  if (!["sum", "count"].includes(call.name) || call.window) return undefined;
  const relations = relationsIn(select.from);
  const tables = relations.map(labelOf);
  const constant = fixedBy(select, {});
  const groups = select.groupBy.filter((key) => !constant.has(key));
  const isOuterJoined = joinsIn(select.from).some(({ type }) => type !== "inner" && type !== "cross");
  if (new Set(tables).size < tables.length || (isNested && groups.length > 0)) return undefined;

  const label = (relation: Relation): string => (relations.includes(relation) ? "" : "outer ") + labelOf(relation);
  const textOf = (node: Expression): string | undefined => {
    const sides = isOperator(node, "=") || node.kind === "in" ? equalSides(node) : [];
    const spellings = sides.length === 2 ? sides.map((pair) => operator("=", ...pair)) : [node];
    return spellings.map((spelling) => fingerprint(spelling, label)).sort()[0];
  };
  const { value, conditions } = conditionalValue(call, select);
  const filters = isOuterJoined ? conjunctsOf(select.where) : predicatesOf(select);
  const tests = [...new Set([...filters, ...conditions].map(textOf))].sort();
  const what = value ? [call.name, String(call.distinct), textOf(value)] : ["rows"];
  const parts = [...what, ...tables.sort(), ...tests, "by", ...groups.map(textOf)];
  return parts.includes(undefined) || (isNested && isOuterJoined) ? undefined : parts.join("\n");
}

/** An aggregate's argument, split into the conditions for a row to count and what it then adds, unless that is 1. */
function conditionalValue(call: Call, select: Select): { value?: Expression; conditions: Expression[] } {
  const conditions = conjunctsOf(call.filter);
  let value = call.args[0] && withoutScaling(call.args[0]);
  const [when, result, otherwise] = branchOf(value);
  const addsNothing = !otherwise || isNullLiteral(otherwise) || (call.name !== "count" && numberOf(otherwise) === 0);
  if (when && result && addsNothing) {
    conditions.push(...conjunctsOf(when));
    value = withoutScaling(result);
  }
  if (value && call.name !== "count" && isPredicate(value)) {
    return { conditions: [...conditions, ...conjunctsOf(value)] };
  }
  const isNeverNull = value?.kind === "literal" || (value?.kind === "column" && isAlwaysPresent(value, select));
  const isOne = call.name === "count" ? isNeverNull && !call.distinct : value && numberOf(value) === 1;
  return { value: isOne ? undefined : value, conditions };
}

function isAlwaysPresent({ relation, index }: ColumnReference, select: Select): boolean {
  return relation.kind === "table" && !relation.table.columns[index]?.nullable && !isOptional(relation, select);
}

function branchOf(node: Expression | undefined): (Expression | undefined)[] {
  if (node?.kind === "call" && node.name === "if") return node.args;
  const [branch, second] = node?.kind === "case" ? node.branches : [];
  if (node?.kind !== "case" || !branch || second) return [];
  return [node.operand ? operator("=", node.operand, branch.when) : branch.when, branch.result, node.otherwise];
}

/** Tables and CTEs are the same wherever they are read; a subquery is like no other. */
function labelOf(relation: Relation): string {
  if (relation.kind === "table") return tableKey(relation.table);
  return uniqueLabel(relation.kind === "cte" ? relation.cte : relation);
}

function numberOf(expression: Expression): number {
  const node = withoutCasts(expression);
  return node.kind === "literal" && ["integer", "decimal"].includes(node.type) ? Number(node.value) : Number.NaN;
}
