import type { Expression } from "../query";
import { call, operator, text } from "./build";
import { choicesOf, elementsOf, isOperator, textOf, withoutCasts } from "./expressions";
import { isStored, type StoredColumn } from "./key-columns";

/** What a stored column holds, perhaps in another case or inside JSON or an array, compared with literal texts. */
export type TextTest = {
  subject: Expression;
  column: StoredColumn;
  /** "has" asks for an element of an array. */
  operator: "=" | "like" | "ilike" | "has";
  texts: string[];
  /** Exclusions and the branches of a CASE often list values just in case. */
  isOptional: boolean;
};

const same = (value: string): string => value;
/** What may stand around the column, and what it makes of a stored text where that is plain to see. */
const wrappers = new Map<string, ((value: string) => string) | undefined>([
  ["lower", (value) => value.toLowerCase()],
  ["upper", (value) => value.toUpperCase()],
  ["btrim", (value) => value.trim()],
  ["coalesce", same],
  ["ifnull", same],
  ["cast", same],
  ["initcap", undefined],
  ["->", undefined],
  ["->>", undefined],
]);

export function textTestsOf(node: Expression): TextTest[] {
  const choices = choicesOf(node);
  if (choices) return testOf(choices.operand, "=", choices.list, choices.negated);
  if (node.kind === "quantified") return node.operator === "=" ? testOf(node.set, "has", [node.operand], false) : [];
  if (node.kind === "case" && node.operand) {
    const whens = node.branches.map(({ when }) => when);
    return testOf(node.operand, "=", whens, true);
  }
  const [left, right, escapeCharacter] = node.kind === "operator" ? node.operands : [];
  if (node.kind !== "operator" || !left || !right || escapeCharacter) return [];
  if (node.operator === "@>" || node.operator === "&&") return testOf(left, "has", elementsOf(right) ?? [], false);
  const isExclusion = /^(<>|not |is distinct)/.test(node.operator);
  if (["=", "<>", "is distinct from", "is not distinct from"].includes(node.operator)) {
    return [...testOf(left, "=", [right], isExclusion), ...testOf(right, "=", [left], isExclusion)];
  }
  const pattern = node.operator.replace("not ", "");
  return pattern === "like" || pattern === "ilike" ? testOf(left, pattern, [right], isExclusion) : [];
}

/** The test for one of its texts. */
export function predicateFor({ subject, operator: symbol }: TextTest, value: string): Expression {
  if (symbol !== "has") return operator(symbol, subject, text(value));
  return { kind: "quantified", operand: text(value), operator: "=", quantifier: "any", set: subject };
}

/** The expression whose values the texts are compared with. */
export function comparedValue({ subject, operator: symbol }: TextTest): Expression {
  return symbol === "has" ? call("unnest", subject) : subject;
}

/** What the test's subject is for a stored text. Undefined if only the database can tell. */
export function subjectFor(node: Expression, stored: string): string | undefined {
  if (node.kind === "column") return stored;
  const [name = "", inner] = unwrap(node);
  const value = inner && subjectFor(inner, stored);
  return value === undefined ? undefined : wrappers.get(name)?.(value);
}

/** Whether a value surely passes the test. A doubt is left to the database. */
export function surelyMatches({ operator: symbol }: TextTest, wanted: string, value: string): boolean {
  if (symbol === "=" || symbol === "has") return value === wanted;
  const fold = (part: string): string => (symbol === "ilike" ? part.toLowerCase() : part);
  const [, before, word = "", after] = /^(%?)([^%_\\]*)(%?)$/.exec(fold(wanted)) ?? [];
  if (before === undefined) return false;
  if (before && after) return fold(value).includes(word);
  if (before) return fold(value).endsWith(word);
  return after ? fold(value).startsWith(word) : fold(value) === word;
}

function testOf(
  subject: Expression,
  symbol: TextTest["operator"],
  list: Expression[],
  isOptional: boolean,
): TextTest[] {
  const fallbacks: (string | undefined)[] = [];
  let isFromJson = false;
  let node: Expression | undefined = subject;
  while (node && node.kind !== "column") {
    if (node.kind === "call") fallbacks.push(...node.args.slice(1).map((fallback) => textOf(fallback)?.toLowerCase()));
    isFromJson ||= isOperator(node, "->>");
    node = unwrap(node)[1];
  }
  const kinds = symbol === "has" ? ["array"] : isFromJson ? ["json"] : ["text", "enum"];
  if (!isStored(node) || !kinds.includes(node.origin.column.kind)) return [];
  const texts = list
    .map(textOf)
    .filter((value) => value !== undefined)
    .filter((value) => !fallbacks.includes(value.toLowerCase()));
  return texts.length > 0 ? [{ subject, column: node, operator: symbol, texts, isOptional }] : [];
}

/** The name of a wrapper and what it stands around, if all else in it is constant. */
function unwrap(node: Expression): [string?, Expression?] {
  if (node.kind === "cast") return node.type === "text" ? ["cast", node.operand] : [];
  if (node.kind !== "call" && node.kind !== "operator") return [];
  const [name, [inner, ...others]] = node.kind === "call" ? [node.name, node.args] : [node.operator, node.operands];
  const isConstant = others.every((other) => withoutCasts(other).kind === "literal");
  return wrappers.has(name) && isConstant && (name !== "btrim" || others.length === 0) ? [name, inner] : [];
}
