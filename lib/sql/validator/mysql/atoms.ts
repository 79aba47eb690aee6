import type { Literal } from "../../query";
import { words } from "../../words";
import { literalOf } from "../nodes";
import { type Group, type Item, isGroup, isName, keyword, take, unreadable } from "./items";
import type { Token } from "./tokens";

/** An operand, a table or an alias. The parser is shown a plain name in its place, and never looks inside it. */
export type Atom =
  | Path
  | { kind: "literal"; literal: Literal; tokens: Token[]; type?: string }
  | { kind: "group" | "case"; group: Group }
  | { kind: "call"; path: Path; group?: Group; within?: Group; over?: Item }
  | { kind: "interval"; amount: Item[]; unit: string }
  | { kind: "prefixed"; prefix: string; atom: Atom }
  | { kind: "suffixed"; suffix: string; atom: Atom; argument: Token };

/** `tokens` has the dots too. */
export type Path = { kind: "path"; names: string[]; star: boolean; tokens: Token[] };

type Found = { atom: Atom; next: number };

export const intervalUnits = words(`
  microsecond second minute hour day week month quarter year second_microsecond minute_microsecond minute_second
  hour_microsecond hour_second hour_minute day_microsecond day_second day_minute day_hour year_month
`);
const clockWords = words(
  "current_date current_time current_timestamp localtime localtimestamp utc_date utc_time utc_timestamp",
);
const beforeSubquery = words("exists any some all lateral");
const introducers = words("n _utf8 _utf8mb3 _utf8mb4 _latin1 _ascii _binary");

/** The atom that starts at a place, with whatever binds to it more tightly than any operator. */
export function atomAt(items: Item[], at: number): Found {
  let { atom, next } = coreAt(items, at);
  for (;;) {
    const suffix = items[next]?.key ?? "";
    const argument = items[next + 1];
    const takesText = ["->", "->>", "escape"].includes(suffix) && argument?.kind === "text";
    if (!takesText && !(suffix === "collate" && (isName(argument) || argument?.kind === "text"))) return { atom, next };
    keyword(items[next]);
    atom = { kind: "suffixed", suffix, atom, argument: argument as Token };
    next += 2;
  }
}

/** Whether a keyword starts an atom here, rather than being the operator or join that it usually is. */
export function startsAtom(items: Item[], at: number, followsAtom: boolean): boolean {
  const key = items[at]?.key ?? "";
  const next = items[at + 1];
  if (!isGroup(next)) return false;
  return ["left", "right"].includes(key) || (key === "mod" && !followsAtom) || (key === "all" && at > 1);
}

export function numberOf(text: string): Literal {
  return literalOf(/^-?\d+$/.test(text) ? "integer" : "decimal", text);
}

function coreAt(items: Item[], at: number): Found {
  const item = items[at];
  const following = items[at + 1];
  if (!item) return unreadable(items.slice(-3));
  if ("items" in item) return { atom: { kind: item.kind, group: item }, next: at + 1 };
  if (item.kind === "text") return textAt(items, at);
  if (item.kind === "number" || item.kind === "bits") {
    const literal = item.kind === "bits" ? literalOf("other", item.text) : numberOf(item.text);
    return { atom: { kind: "literal", literal, tokens: [item] }, next: at + 1 };
  }
  if (following?.kind === "text" && isTextPrefix(item, following)) {
    keyword(item).joined = item.key === "n";
    const literal = literalOf(introducers.has(item.key) && item.key !== "n" ? "other" : "text", following.value);
    const type = introducers.has(item.key) ? undefined : item.key;
    return { atom: { kind: "literal", literal, tokens: [item, following], type }, next: at + 2 };
  }
  if (item.key === "interval") return intervalAt(items, at);
  if ((beforeSubquery.has(item.key) && isGroup(following)) || (item.key === "binary" && following?.key !== "binary")) {
    const { atom, next } = coreAt(items, at + 1);
    return { atom: { kind: "prefixed", prefix: keyword(item).key, atom }, next };
  }
  return isName(item) ? namedAt(items, at) : unreadable(items.slice(at));
}

function isTextPrefix(word: Token, text: Token): boolean {
  if (word.key === "n") return word.end === text.start;
  return introducers.has(word.key) || ["date", "time", "timestamp"].includes(word.key);
}

/** Texts side by side are one text. */
function textAt(items: Item[], at: number): Found {
  const tokens: Token[] = [];
  for (let item = items[at]; item?.kind === "text"; item = items[at + tokens.length]) tokens.push(item);
  const literal = literalOf("text", tokens.map((token) => token.value).join(""));
  return { atom: { kind: "literal", literal, tokens }, next: at + tokens.length };
}

function intervalAt(items: Item[], at: number): Found {
  for (let end = at + 2; end < items.length && ![",", "interval"].includes(items[end - 1]?.key ?? ""); end++) {
    const unit = items[end]?.key ?? "";
    if (!intervalUnits.has(unit) || items[end - 1]?.kind === "symbol" || isGroup(items[end + 1])) continue;
    keyword(items[at]);
    keyword(items[end]);
    return { atom: { kind: "interval", amount: items.slice(at + 1, end), unit }, next: end + 1 };
  }
  return unreadable(items.slice(at), "Write an interval as INTERVAL 7 DAY.");
}

function namedAt(items: Item[], at: number): Found {
  const path = pathAt(items, at);
  let next = at + path.tokens.length;
  const group = items[next];
  if (!isGroup(group) || path.star) {
    return { atom: clockWords.has(items[at]?.key ?? "") ? { kind: "call", path } : path, next };
  }
  const atom: Atom = { kind: "call", path, group };
  const within = items[++next + 2];
  if (isGroup(within) && take(items, next, "within", "group")) {
    atom.within = within;
    next += 3;
  }
  if (items[next + 1] && take(items, next, "over")) {
    atom.over = items[next + 1];
    next += 2;
  }
  return { atom, next };
}

function pathAt(items: Item[], at: number): Path {
  const path: Path = { kind: "path", names: [], star: false, tokens: [] };
  for (let index = at; ; index += 2) {
    const item = items[index];
    if (item?.kind === "symbol" && item.key === "*") return { ...path, star: true, tokens: [...path.tokens, item] };
    if (!isName(item)) return unreadable(items.slice(at));
    path.names.push(item.value);
    path.tokens.push(item);
    const dot = items[index + 1];
    if (dot?.kind !== "symbol" || dot.key !== ".") return path;
    path.tokens.push(dot);
  }
}
