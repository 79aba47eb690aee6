import { diff3Merge } from "node-diff3";
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parse,
  Scalar,
  visit,
  type YAMLMap,
} from "yaml";
import type { Path } from "@/lib/skills/skill";
import { yamlStyle } from "@/lib/skills/write-skill";
import { isBlank, parseAsTyped } from "./yaml-view";

export type Value = string | readonly Value[] | { [key: string]: Value | undefined };
export type Edit = (document: Document) => void;

// Lining two texts up is quadratic at worst, and this runs on every key.
const mostLinesAligned = 1500;

/** Makes the edits, and leaves the rest of the text as it was: comments, the order of keys, quoting and spacing. */
export function editYaml(text: string, ...edits: Edit[]): string {
  const document = parseAsTyped(text);
  const before = document.toString(yamlStyle);
  const wasEmpty = isBlank(document.contents);
  for (const edit of edits) edit(document);
  const after = document.toString(yamlStyle);
  const lines = text.split("\n");
  if (wasEmpty || text === before || lines.length > mostLinesAligned) return after;

  const kept = diff3Merge(lines, before.split("\n"), after.split("\n"))
    .flatMap(({ ok = [], conflict }) => (conflict ? asWritten(conflict) : ok))
    .join("\n");
  return meaningOf(kept) === meaningOf(after) ? kept : after;
}

/** Makes whatever leads to the place. An index one past the end of a list adds to it. */
export function setAt(path: Path, value: Value): Edit {
  return (document) => {
    makeWay(document, path);
    const old = document.getIn(path, true);
    const node = nodeOf(document, value);
    if (isSeq(old) && isSeq(node) && old.items.length > 0) {
      const same = (item: unknown): unknown => old.items.find((other) => String(other) === String(item));
      node.items = node.items.map((item) => same(item) ?? item);
      node.flow = old.flow;
    }
    replace(document, path, node);
  };
}

/** Empties a value. Its key stays if that holds a place or a comment, for whatever is typed next. */
export function clearAt(path: Path): Edit {
  return (document) => {
    const found = pairAt(document, path);
    if (!found) return;
    const { parent, pair } = found;
    const hasComment = [pair.key, pair.value].some((node) => isNode(node) && (node.comment || node.commentBefore));
    if (!hasComment && parent.items.at(-1) === pair) parent.items.pop();
    else replace(document, path, Object.assign(new Scalar(null), { source: "" }));
  };
}

export function removeAt(path: Path): Edit {
  return (document) => {
    if (document.hasIn(path)) document.deleteIn(path);
  };
}

export function renameAt(path: Path, name: string): Edit {
  return (document) => {
    const key = pairAt(document, path)?.pair.key;
    if (isScalar(key)) key.value = name;
  };
}

function pairAt(document: Document, path: Path): { parent: YAMLMap; pair: Pair } | undefined {
  const parent = document.getIn(path.slice(0, -1), true);
  if (!isMap(parent)) return undefined;
  const pair = parent.items.find(({ key }) => String(key) === path.at(-1));
  return pair && { parent, pair };
}

/** Of the edited lines `b`, those that only printing (`o`) has changed go back to how they were written (`a`). */
function asWritten({ a, o, b }: Record<"a" | "o" | "b", string[]>): string[] {
  return a.length === o.length ? b.map((line) => a[o.indexOf(line)] ?? line) : b;
}

function makeWay(document: Document, path: Path): void {
  for (const [depth, step] of path.entries()) {
    const above = path.slice(0, depth);
    const node = document.getIn(above, true);
    if (!isCollection(node)) replace(document, above, document.createNode(typeof step === "number" ? [] : {}));
    // What is added to `{}` or `[]` would otherwise run on in one line.
    else if (node.items.length === 0) node.flow = false;
  }
}

function replace(document: Document, path: Path, node: Node): void {
  const old = document.getIn(path, true);
  if (isNode(old)) {
    Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore, spaceBefore: old.spaceBefore });
  }
  if (path.length === 0) document.contents = node;
  else document.setIn(path, node);
}

function nodeOf(document: Document, value: Value): Node {
  const node = document.createNode(value, yamlStyle);
  visit(node, {
    Scalar(_, scalar) {
      if (needsQuotes(String(scalar.value))) scalar.type = "QUOTE_DOUBLE";
    },
    Seq(_, list) {
      list.flow = list.items.every((item) => isScalar(item) && /^.{1,30}$/.test(String(item.value)));
    },
  });
  return node;
}

/** Other readers of the file would take these for numbers or switches; and a block cannot begin with a blank line. */
function needsQuotes(text: string): boolean {
  return /^\s/.test(text) || (/^[+-]?\.?\w[\w.+-]*$/.test(text) && typeof parse(text) !== "string");
}

function meaningOf(text: string): string | undefined {
  const document = parseAsTyped(text);
  return document.errors.length > 0 ? undefined : JSON.stringify(document);
}
