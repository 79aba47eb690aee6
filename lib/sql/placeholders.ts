import { refuse } from "./validator/refusal";
import type { Span } from "./validator/syntax";

/** `index` is that of its colon among the tokens. */
export type Placeholder = { name: string; start: number; end: number; index: number };
export type Edit = { start: number; end: number; text: string };

/** Each `:name` that is outside strings, comments, casts and array slices. */
export function placeholdersIn(tokens: Span[]): Placeholder[] {
  const found: Placeholder[] = [];
  const brackets: string[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.text === "(" || token.text === "[") brackets.push(token.text);
    if (token.text === ")" || token.text === "]") brackets.pop();
    const name = tokens[index + 1];
    if (token.text !== ":" || name?.start !== token.end || !/^[A-Za-z_]\w*$/.test(name.text)) continue;
    const before = tokens[index - 1]?.text ?? "";
    if (brackets.at(-1) === "[" && /[\p{L}\p{N}_)\]"]$/u.test(before)) continue;
    // Two strings side by side are one, and the second would be read by the escape rules of the first.
    if (before.endsWith("'")) refuse("syntax", `An operator is missing before :${name.text}.`);
    found.push({ name: name.text, start: token.start, end: name.end, index });
  }
  return found;
}

/** The edits are in order. Each is set off by spaces, so that it cannot fuse with a neighbour into another token. */
export function edited(sql: string, edits: Edit[]): string {
  let result = "";
  let position = 0;
  for (const { start, end, text } of edits) {
    const before = /[\s(]/.test(sql[start - 1] ?? " ") ? "" : " ";
    const after = /[\s),;]/.test(sql[end] ?? " ") ? "" : " ";
    result += sql.slice(position, start) + before + text + after;
    position = end;
  }
  return result + sql.slice(position);
}
