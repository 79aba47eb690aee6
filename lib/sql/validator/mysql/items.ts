import { checkDepth } from "../limits";
import { refuse } from "../refusal";
import type { Token } from "./tokens";

/** What stands between a pair of brackets, or between CASE and END. */
export type Group = { kind: "group" | "case"; key: ""; open: Token; items: Item[]; close: Token };
export type Item = Token | Group;

/** After one of these an operand is due, so `end` is a column's name. */
const beforeOperand = /^(\W+|case|when|then|else|and|or|not|between|like)$/;

export function itemsOf(tokens: Token[]): Item[] {
  const open: { token?: Token; items: Item[] }[] = [];
  let current: (typeof open)[number] = { items: [] };
  for (const token of tokens) {
    const opener = current.token;
    const endsCase =
      opener?.key === "case" && token.key === "end" && !beforeOperand.test(current.items.at(-1)?.key ?? "case");
    if (token.key === "(" || token.key === "case") {
      checkDepth(open.push(current));
      current = { token, items: [] };
    } else if (opener && (endsCase || (opener.key === "(" && token.key === ")"))) {
      const kind = endsCase ? "case" : "group";
      const group: Group = { kind, key: "", open: keyword(opener), items: current.items, close: keyword(token) };
      current = open.pop() ?? current;
      current.items.push(group);
    } else {
      current.items.push(token);
    }
  }
  if (open.length > 0) refuse("syntax", "A CASE has no END.");
  return current.items;
}

/** Lets a word reach the server unquoted. */
export function keyword<T extends Item | undefined>(item: T): T {
  if (item?.kind === "word") item.out = item.key.toUpperCase();
  return item;
}

/** Whether the keywords stand at this place. If they do, they are marked as keywords. */
export function take(items: Item[], at: number, ...keys: string[]): boolean {
  if (!keys.every((key, offset) => items[at + offset]?.key === key)) return false;
  for (const item of items.slice(at, at + keys.length)) keyword(item);
  return true;
}

/** What stands before the first place where the keywords are, and what stands after them if they are anywhere. */
export function cut(items: Item[], ...keys: string[]): [Item[], Item[] | undefined] {
  const at = items.findIndex((item, index) => item.key === keys[0] && take(items, index, ...keys));
  return at < 0 ? [items, undefined] : [items.slice(0, at), items.slice(at + keys.length)];
}

export function split(items: Item[], separator = ","): Item[][] {
  const parts: Item[][] = items.length > 0 ? [[]] : [];
  for (const item of items) {
    if (item.key === separator && keyword(item)) parts.push([]);
    else parts.at(-1)?.push(item);
  }
  return parts;
}

export function isName(item: Item | undefined): item is Token & { kind: "word" | "name" } {
  return item?.kind === "word" || item?.kind === "name";
}

export function nameOf(item: Item | undefined): string {
  return isName(item) ? item.value : unreadable([item]);
}

export function namesIn(group: Group): string[] {
  return split(group.items).map((part) => (part.length === 1 ? nameOf(part[0]) : unreadable(part)));
}

export function isGroup(item: Item | undefined): item is Group & { kind: "group" } {
  return item?.kind === "group";
}

export function firstToken(item: Item): Token {
  return "open" in item ? item.open : item;
}

export function lastToken(item: Item): Token {
  return "close" in item ? item.close : item;
}

export function unreadable(items: (Item | undefined)[], hint?: string): never {
  const shown = items.slice(0, 8).flatMap((item) => (item ? [isGroup(item) ? "(...)" : firstToken(item).text] : []));
  const place = shown.length > 0 ? `near ${shown.join(" ").slice(0, 100)}` : "where something is missing";
  return refuse(
    "syntax",
    `The query cannot be read ${place}.`,
    hint ?? "If it is valid, add brackets or write it in a simpler way.",
  );
}
