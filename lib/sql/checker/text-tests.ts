import type { ColumnReference, Expression } from "../query";
import { choicesOf, textOf } from "./structure";

/** A stored text column, perhaps in lower or upper case or trimmed, compared with literal texts. */
export type TextTest = {
  subject: Expression;
  origin: NonNullable<ColumnReference["origin"]>;
  operator: "=" | "like" | "ilike";
  texts: string[];
  /** Exclusions and the branches of a CASE often list values just in case. */
  isOptional: boolean;
};

const normalisers: Record<string, (value: string) => string> = {
  lower: (value) => value.toLowerCase(),
  upper: (value) => value.toUpperCase(),
  btrim: (value) => value.trim(),
};

export function textTestsOf(node: Expression): TextTest[] {
  const choices = choicesOf(node);
  if (choices) return testOf(choices.operand, "=", choices.list, choices.negated);
  if (node.kind === "case" && node.operand) {
    const whens = node.branches.map(({ when }) => when);
    return testOf(node.operand, "=", whens, true);
  }
  const [left, right, escapeCharacter] = node.kind === "operator" ? node.operands : [];
  if (node.kind !== "operator" || !left || !right || escapeCharacter) return [];
  const isExclusion = /^(<>|not |is distinct)/.test(node.operator);
  if (["=", "<>", "is distinct from", "is not distinct from"].includes(node.operator)) {
    return [...testOf(left, "=", [right], isExclusion), ...testOf(right, "=", [left], isExclusion)];
  }
  const pattern = node.operator.replace("not ", "");
  return pattern === "like" || pattern === "ilike" ? testOf(left, pattern, [right], isExclusion) : [];
}

/** Whether a stored value surely passes the test. A doubt is left to the database. */
export function matchesSample({ subject, operator }: TextTest, text: string, stored: string): boolean {
  const value = normalise(subject, stored);
  if (operator === "=") return value === text;
  const fold = (part: string): string => (operator === "ilike" ? part.toLowerCase() : part);
  const [, before, word = "", after] = /^(%?)([^%_\\]*)(%?)$/.exec(fold(text)) ?? [];
  if (before === undefined) return false;
  if (before && after) return fold(value).includes(word);
  if (before) return fold(value).endsWith(word);
  return after ? fold(value).startsWith(word) : fold(value) === word;
}

function testOf(
  subject: Expression,
  operator: TextTest["operator"],
  list: Expression[],
  isOptional: boolean,
): TextTest[] {
  const origin = storedTextIn(subject)?.origin;
  const texts = list.map(textOf).filter((text) => text !== undefined);
  return origin && texts.length > 0 ? [{ subject, origin, operator, texts, isOptional }] : [];
}

function storedTextIn(node: Expression): ColumnReference | undefined {
  if (node.kind === "column") return ["text", "enum"].includes(node.origin?.column.kind ?? "") ? node : undefined;
  const inner = innerOf(node);
  return inner && storedTextIn(inner);
}

function normalise(node: Expression, stored: string): string {
  const inner = innerOf(node);
  const value = inner ? normalise(inner, stored) : stored;
  return node.kind === "call" ? (normalisers[node.name]?.(value) ?? value) : value;
}

function innerOf(node: Expression): Expression | undefined {
  if (node.kind === "cast") return node.type === "text" ? node.operand : undefined;
  return node.kind === "call" && Object.hasOwn(normalisers, node.name) && node.args.length === 1
    ? node.args[0]
    : undefined;
}
