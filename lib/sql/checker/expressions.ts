import type { Expression } from "../query";
import { nullValue, text } from "./build";

export function isOperator(node: Expression, ...operators: string[]): node is Expression & { kind: "operator" } {
  return node.kind === "operator" && operators.includes(node.operator);
}

export const comparisons = ["=", "<>", "<", "<=", ">", ">=", "like", "not like", "ilike", "not ilike"];

export function isPredicate(node: Expression): boolean {
  if (node.kind === "operator") return comparisons.includes(node.operator) || node.operator.startsWith("is ");
  return ["logic", "in", "between", "quantified"].includes(node.kind);
}

/** The values that a CASE or an `if` chooses from. */
export function resultsOf(node: Expression): Expression[] | undefined {
  if (node.kind === "call" && node.name === "if") return node.args.slice(1);
  if (node.kind !== "case") return undefined;
  return [...node.branches.map(({ result }) => result), node.otherwise ?? nullValue];
}

/** The two sides of an equality, each way round. */
export function equalSides(predicate: Expression): [Expression, Expression][] {
  const isSingleChoice = predicate.kind === "in" && !predicate.negated && predicate.list.length === 1;
  const operands = isOperator(predicate, "=", "is not distinct from") ? predicate.operands : [];
  const [left, right] = isSingleChoice ? [predicate.operand, ...predicate.list] : operands;
  if (!left || !right) return [];
  if (left.kind === "other" && left.form === "row" && right.kind === "other" && right.form === "row") {
    return left.operands.flatMap((operand, index) =>
      equalSides({ kind: "operator", operator: "=", operands: [operand, ...right.operands.slice(index, index + 1)] }),
    );
  }
  return [
    [left, right],
    [right, left],
  ];
}

export function withoutCasts(expression: Expression): Expression {
  return expression.kind === "cast" ? withoutCasts(expression.operand) : expression;
}

/** The text of a string literal, cast or not. */
export function textOf(expression: Expression | undefined): string | undefined {
  const node = expression && withoutCasts(expression);
  return node?.kind === "literal" && node.type === "text" ? node.value : undefined;
}

/** A unit or a field, such as the `day` of an interval, in lower case. */
export function keywordOf(expression: Expression | undefined): string {
  return expression?.kind === "literal" ? expression.value.toLowerCase() : "";
}

export function isNullLiteral(expression: Expression): boolean {
  const node = withoutCasts(expression);
  return node.kind === "literal" && node.type === "null";
}

/** The choices of `IN (...)`, or of `ANY` or `ALL` over an array that is written out. */
export function choicesOf(node: Expression): { operand: Expression; list: Expression[]; negated: boolean } | undefined {
  if (node.kind === "in") return node;
  if (node.kind !== "quantified" || node.operator !== (node.quantifier === "any" ? "=" : "<>")) return undefined;
  const list = elementsOf(node.set);
  return list && { operand: node.operand, list, negated: node.quantifier === "all" };
}

/** The elements of `ARRAY[...]`, or of a text such as '{a,b}' that quotes none of them. */
export function elementsOf(array: Expression): Expression[] | undefined {
  const node = withoutCasts(array);
  if (node.kind === "other" && node.form === "array") return node.operands;
  const elements = /^\{([^{}"\\]+)\}$/.exec(textOf(node) ?? "")?.[1]?.split(",");
  return elements?.map((element) => (/^\s*null\s*$/i.test(element) ? nullValue : text(element.trim())));
}
