import type { Attributes } from "@/lib/access/actor";
import type { Dialect } from "@/lib/sources/catalog";
import { type Edit, edited, type Placeholder, placeholdersIn } from "../../placeholders";
import { quoteText } from "../../quote";
import { refuse } from "../refusal";
import type { Span } from "../syntax";

const listOperators = new Map([
  ["=", "IN"],
  ["<>", "NOT IN"],
  ["!=", "NOT IN"],
]);

/** Puts each attribute into a filter as a literal, or as a list of them. */
export function bindAttributes(filter: string, tokens: Span[], attributes: Attributes, dialect: Dialect): string {
  const edits = placeholdersIn(tokens).map((placeholder) => {
    const value = Object.hasOwn(attributes, placeholder.name) ? attributes[placeholder.name] : undefined;
    if (value === undefined) refuse("policy", `The attribute "${placeholder.name}" is missing.`);
    return editOf(
      placeholder,
      [value].flat().map((item) => literalOf(item, dialect)),
      tokens,
    );
  });
  return edited(filter, edits);
}

function editOf(placeholder: Placeholder, literals: string[], tokens: Span[]): Edit {
  const { start, end, index } = placeholder;
  const word = (offset: number): string => tokens[index + offset]?.text.toLowerCase() ?? "";
  const startOf = (offset: number): number => tokens[index + offset]?.start ?? start;
  // No row is in a list of NULL alone, and none is outside it.
  const list = literals.join(", ") || "NULL";

  const quantified = `${word(-3)} ${word(-2)}`;
  if (word(-1) === "(" && word(2) === ")" && ["= any", "<> all", "!= all"].includes(quantified)) {
    return { start: startOf(-3), end, text: `${listOperators.get(word(-3))} (${list}` };
  }
  if (word(-1) === "in" && !isInside("position", tokens, index)) return { start, end, text: `(${list})` };
  if (literals.length === 1) return { start, end, text: list };
  if (["(", ","].includes(word(-1)) && [")", ","].includes(word(2)) && isInside("in", tokens, index)) {
    return { start, end, text: list };
  }
  const operator = listOperators.get(word(-1));
  if (operator && ["", ")", "and", "or", "then"].includes(word(2))) {
    return { start: startOf(-1), end, text: `${operator} (${list})` };
  }
  return refuse("policy", `The attribute "${placeholder.name}" is a list, which can only follow =, <> or IN.`);
}

/** Whether the innermost bracket around a token follows the given word. */
function isInside(word: string, tokens: Span[], index: number): boolean {
  let depth = 0;
  for (let at = index - 1; at >= 0; at--) {
    if (tokens[at]?.text === ")") depth++;
    if (tokens[at]?.text === "(" && depth-- === 0) return tokens[at - 1]?.text.toLowerCase() === word;
  }
  return false;
}

/** Always a text, which takes the type of what it is compared with. On MySQL the number 0 would equal every word. */
function literalOf(value: string | number | boolean, dialect: Dialect): string {
  const text = String(dialect === "mysql" && typeof value === "boolean" ? Number(value) : value);
  if (text.includes("\0")) refuse("policy", "An attribute holds a character that is not text.");
  return quoteText(text, dialect);
}
