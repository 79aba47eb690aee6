import { checkBrackets } from "../limits";
import { refuse, refuseStatement } from "../refusal";
import type { FrontEnd, Statement } from "../syntax";
import { itemsOf, unreadable } from "./items";
import { lowerLimit } from "./limit";
import type { Reading } from "./outline";
import { querySyntax } from "./query";
import { type Token, tokensOf } from "./tokens";

export const mysqlFrontEnd: FrontEnd = { tokens: tokensOf, parse };

function parse(sql: string): Statement {
  const tokens = tokensOf(sql);
  while (tokens.at(-1)?.key === ";") tokens.pop();
  checkStatement(tokens);
  checkBrackets(tokens);
  const items = itemsOf(tokens);
  const reading: Reading = { sql, atoms: new Map(), unread: new Set(), naturals: new Set(), work: 0 };
  return {
    syntax: querySyntax(items, reading, 0),
    limit: (rows) => lowerLimit(items, rows),
    print: () => (reading.unread.size === 0 ? print(tokens) : unreadable([])),
  };
}

function checkStatement(tokens: Token[]): void {
  if (!["select", "with", "("].includes(tokens[0]?.key ?? "")) refuseStatement();
  for (const [index, { key }] of tokens.entries()) {
    if (key === ";") refuseStatement();
    if (key === "into") refuse("not-a-select", "SELECT INTO writes a file or a variable, which is not allowed.");
    if (/^(for update|for share|lock in)$/.test(`${key} ${tokens[index + 1]?.key}`)) {
      refuse("not-a-select", "Locking rows is not allowed.", "Leave out FOR UPDATE or LOCK IN SHARE MODE.");
    }
  }
}

/**
 * The text keeps the order and brackets of the original, so no printer can change what it means. It is read again, and
 * must give the very tokens that it was made of, and with them the same tree.
 */
function print(tokens: Token[]): string {
  const pieces = tokens.filter((token) => token.out + token.after !== "");
  const text = pieces.map((token, index) => spaceBetween(pieces[index - 1], token) + token.out + token.after).join("");
  const meant = pieces.flatMap((token) => tokensOf(token.out + token.after));
  const read = tokensOf(text);
  const isSame = read.length === meant.length && read.every((token, index) => token.text === meant[index]?.text);
  return isSame ? text : unreadable([]);
}

function spaceBetween(left: Token | undefined, right: Token): string {
  if (!left || right.out === "" || ["(", "."].includes(left.out) || [")", ",", "."].includes(right.out)) return "";
  return left.joined && (right.out === "(" || right.kind === "text") ? "" : " ";
}
