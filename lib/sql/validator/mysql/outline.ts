import nodeSqlParser from "node-sql-parser/build/mysql.js";
import { words } from "../../words";
import { limits } from "../limits";
import { refuse, unsupported } from "../refusal";
import { type Atom, atomAt, numberOf, startsAtom } from "./atoms";
import { type Item, isGroup, keyword, take, unreadable } from "./items";

/** The parts of node-sql-parser's tree that an outline can give rise to. */
export type Node = {
  type?: string;
  operator?: string;
  left?: Node;
  right?: Node;
  expr?: Node;
  column?: string;
  value?: Node[] | boolean | null;
};
export type FromNode = {
  table?: string;
  as?: string | null;
  join?: string;
  on?: Node | null;
  using?: { value: string }[];
};
export type SelectNode = {
  type: string;
  distinct: string | null;
  columns: { expr: Node; as: string | null }[];
  from: FromNode[] | null;
  where: Node | null;
  groupby: { columns: Node[]; modifiers?: unknown[] } | null;
  having: Node | null;
};

/** What all the outlines of one statement share. */
export type Reading = {
  sql: string;
  atoms: Map<string, Atom>;
  /** The atoms that have not been given a meaning yet. None may be left when the text is printed. */
  unread: Set<string>;
  naturals: Set<string>;
  work: number;
};

/** A word of an outline, and the place of the item that it stands for. */
type Part = { text: string; at: number };

const parser = new nodeSqlParser.Parser();

const keywords = words(`
  select distinct all as from where group by having join straight_join natural inner cross left right outer on using
  and or xor not is in between like regexp rlike div mod null true false distinctrow
`);
const misplaced = words("when then else order limit union intersect except with for into lock procedure");

/** The parser binds XOR more tightly than `=`, so it is shown two ORs with this name between them. */
export const xorMark = "x0";

/** Spellings that the parser reads wrongly or not at all, and what it is shown instead. Only `<=>` becomes `!=`. */
const respelt = new Map([
  ["!=", "<>"],
  ["<=>", "!="],
  ["&&", "and"],
  ["||", "or"],
  ["xor", `or ${xorMark} or`],
  ["mod", "%"],
  ["rlike", "regexp"],
  ["distinctrow", "distinct"],
  ["straight_join", "join"],
]);

/** Starting the parser costs about as much as reading this many tokens. */
const startCost = 8;

/**
 * Has node-sql-parser read one level of a query: its keywords and operators, with a numbered name for each atom. Whole
 * queries it misreads (escapes, comments, `1e3`, `BINARY x`, `NOT (a) = b`), cannot read, or takes exponential time over.
 */
export function parseOutline(prefix: string, items: Item[], reading: Reading): SelectNode {
  const parts = outlineOf(items, reading);
  reading.work += parts.length + startCost;
  if (reading.work > limits.mysqlTokens)
    refuse("too-large", "The query has too many parts.", "Split it into smaller queries.");
  const node = parseParts(prefix, parts, items);
  // The parser takes `SELECT = 1` for an assignment.
  return node.type === "select" ? node : unreadable(items);
}

function parseParts(prefix: string, parts: Part[], items: Item[]): SelectNode {
  try {
    return parser.astify(`${prefix} ${parts.map((part) => part.text).join(" ")}`) as unknown as SelectNode;
  } catch (error) {
    let offset = ((error as { location?: { start: { offset: number } } }).location?.start.offset ?? 0) - prefix.length;
    const failed = parts.findIndex((part) => {
      offset -= part.text.length + 1;
      return offset <= 0;
    });
    return unreadable(items.slice(parts.at(failed < 0 ? -1 : Math.max(failed - 1, 0))?.at));
  }
}

/** An expression that is one atom has no operators to be parsed. */
export function soleAtom(items: Item[]): Atom | undefined {
  const [first, number] = items;
  if (first?.key === "-" && number?.kind === "number" && items.length === 2) {
    return { kind: "literal", literal: numberOf(`-${number.text}`), tokens: [] };
  }
  if (!first || first.kind === "symbol" || keywords.has(first.key) || misplaced.has(first.key)) return undefined;
  const { atom, next } = atomAt(items, 0);
  return next === items.length ? atom : undefined;
}

/** The atom that a name in the parser's tree stands for. */
export function claim(name: string | null | undefined, reading: Reading): Atom {
  reading.unread.delete(name ?? "");
  return reading.atoms.get(name ?? "") ?? unreadable([]);
}

function outlineOf(items: Item[], reading: Reading): Part[] {
  const parts: Part[] = [];
  let isNatural = false;
  let followsAtom = false;
  for (let at = 0; at < items.length;) {
    const item = items[at];
    const key = item?.key ?? "";
    const last = parts.at(-1)?.text;
    checkWord(items, at);
    const dropped = indexHintLength(items, at);
    const special = dropped > 0 ? "" : specialAt(items, at, parts.at(-2)?.text, last);
    if (special !== undefined) {
      if (special) parts.push({ text: special, at });
      at += dropped || special.split(" ").length;
    } else if (item?.kind === "symbol" || (keywords.has(key) && !startsAtom(items, at, followsAtom))) {
      keyword(item);
      isNatural ||= key === "natural";
      const isNoise = key === "natural" || (last === "select" && (key === "all" || key === "straight_join"));
      if (!isNoise) parts.push({ text: respelt.get(key) ?? key, at });
      followsAtom = false;
      at++;
    } else {
      const { atom, next } = atomAt(items, at);
      const name = `a${reading.atoms.size}`;
      reading.atoms.set(name, atom);
      reading.unread.add(name);
      if (isNatural) reading.naturals.add(name);
      parts.push({ text: last === "in" || last === "using" ? `(${name})` : name, at });
      isNatural = false;
      followsAtom = true;
      at = next;
    }
  }
  return parts;
}

function specialAt(
  items: Item[],
  at: number,
  beforeLast: string | undefined,
  last: string | undefined,
): string | undefined {
  if (take(items, at, "with", "rollup")) return "with rollup";
  const followsIs = last === "is" || (beforeLast === "is" && last === "not");
  return followsIs && take(items, at, "unknown") ? "null" : undefined;
}

function checkWord(items: Item[], at: number): void {
  const [key = "", next = ""] = [items[at]?.key, items[at + 1]?.key];
  if (key === "full" && (next === "join" || next === "outer")) {
    unsupported("FULL JOIN", "MySQL has none. Use a LEFT JOIN, UNION ALL and a RIGHT JOIN.");
  }
  if ((misplaced.has(key) && next !== "rollup") || [";", ":", ".", "->", "->>", ")"].includes(key))
    unreadable(items.slice(at));
}

/** An index hint cannot change a result, and cannot follow a subquery, so it is left out of the text. */
function indexHintLength(items: Item[], at: number): number {
  const [verb, noun, list] = items.slice(at, at + 3);
  if (!/^(use|force|ignore) (index|key)$/.test(`${verb?.key} ${noun?.key}`) || !isGroup(list)) return 0;
  for (const item of [verb, noun, list.open, ...list.items, list.close]) {
    if (!item || "items" in item) return unreadable(list.items);
    item.out = "";
  }
  return 3;
}
