import { tableKey } from "@/lib/sources/catalog";
import type { Expression, Query } from "./query";
import { childrenOf, queryOf } from "./walk";
import { words } from "./words";

export type OutputTraits = {
  /** It comes from the text of the query, not from what is stored, so it is evidence of nothing. */
  constant: boolean;
  /** The numbers of the text that a cell can be, as after THEN. A cell that equals one is no evidence either. */
  selected: string[];
  /** The stored column whose unit it has. */
  origin?: { table: string; column: string };
};

const keepsUnit = words("sum avg min max round trunc truncate abs coalesce ifnull nullif lag lead");
// These give one of the values that they are handed, however many rows there are.
const picksAValue = words("min max avg any_value first_value last_value");
const choosesAnArgument = words("coalesce ifnull if greatest least");

/** What can be told of each of a result's columns from the query alone. */
export function outputTraits(query: Query): OutputTraits[] {
  const isConstant = constancyJudge();
  return query.outputs.map(({ expression }, index) => ({
    constant: isConstant(query, index),
    selected: selectedIn(expression),
    origin: originOf(expression, 0),
  }));
}

function constancyJudge(): (query: Query, index: number) => boolean {
  const judged = new Map<Expression, boolean>();

  function isConstantOutput(query: Query, index: number): boolean {
    if (query.kind === "set") return isConstantOutput(query.left, index) || isConstantOutput(query.right, index);
    const expression = query.outputs[index]?.expression;
    return expression !== undefined && isConstant(expression);
  }

  function isConstant(node: Expression): boolean {
    const verdict = judged.get(node) ?? judge(node);
    judged.set(node, verdict);
    return verdict;
  }

  function judge(node: Expression): boolean {
    if (node.kind === "column") {
      if (node.relation.kind === "function") return node.relation.calls.every(isConstant);
      const query = queryOf(node.relation);
      return query !== undefined && isConstantOutput(query, node.index);
    }
    if (node.kind === "subquery") return node.use !== "exists" && isConstantOutput(node.query, 0);
    if (node.kind === "call" && (node.aggregate || node.window) && !picksAValue.has(node.name)) return false;
    if (node.kind === "call" && picksAValue.has(node.name)) return node.args.every(isConstant);
    // A call with no argument reads the clock.
    if (node.kind === "call" && node.args.length === 0) return false;
    return childrenOf(node).every(isConstant);
  }

  return isConstantOutput;
}

function selectedIn(expression: Expression): string[] {
  const reached = new Set<Expression | undefined>([expression]);
  for (const node of reached) for (const part of node ? passedOn(node) : []) reached.add(part);
  const numbers = [...reached].flatMap((node) =>
    node?.kind === "literal" && /^-?\d+(\.\d+)?$/.test(node.value) ? node.value : [],
  );
  // These two stand for "none" and "one more", and say nothing false.
  return numbers.filter((number) => Number(number) !== 0 && Number(number) !== 1);
}

/** The parts of an expression whose value can become its own. */
function passedOn(node: Expression): (Expression | undefined)[] {
  switch (node.kind) {
    case "case":
      return [...node.branches.map(({ result }) => result), node.otherwise];
    case "call":
      return choosesAnArgument.has(node.name) ? node.args : node.args.slice(0, 1);
    case "cast":
      return [node.operand];
    case "operator":
      return node.operator === "+" || node.operator === "-" ? node.operands : [];
    case "column":
      return [queryOf(node.relation)?.outputs[node.index]?.expression];
    case "subquery":
      return [node.query.outputs[0]?.expression];
    default:
      return [];
  }
}

function originOf(node: Expression | undefined, depth: number): OutputTraits["origin"] {
  const through = (inner: Expression | undefined): OutputTraits["origin"] => originOf(inner, depth + 1);
  if (!node || depth > 20) return undefined;
  switch (node.kind) {
    case "column":
      if (node.origin) return { table: tableKey(node.origin.relation.table), column: node.origin.column.name };
      return through(queryOf(node.relation)?.outputs[node.index]?.expression);
    case "call":
      return keepsUnit.has(node.name) ? through(node.args[0]) : undefined;
    case "cast":
      return through(node.operand);
    case "case":
      return through(node.branches[0]?.result);
    case "subquery":
      return node.use === "scalar" ? through(node.query.outputs[0]?.expression) : undefined;
    case "operator":
      return node.operator === "+" || node.operator === "-" ? through(node.operands[0]) : undefined;
    default:
      return undefined;
  }
}
