import type { SortKey, Window } from "../../query";
import { words } from "../../words";
import { namedWindow, type Scope } from "../scope";
import type { SortSyntax } from "../syntax";
import { itemsTerm, readItems, readList } from "./expression";
import { cut, type Item, isGroup, keyword, nameOf, split, take, unreadable } from "./items";
import type { Reading } from "./outline";

const frameWords = words("rows range between and unbounded preceding following current row");

/** A window's name, or its definition in brackets. */
export function readWindow(item: Item, scope: Scope, reading: Reading): Window {
  const items = isGroup(item) ? item.items : [item];
  const frameAt = items.findLastIndex(
    ({ key }, index) => (key === "rows" || key === "range") && index + 2 < items.length,
  );
  const hasFrame = frameAt >= 0 && ["preceding", "following", "row"].includes(items.at(-1)?.key ?? "");
  const [partitioned, keys = []] = cut(hasFrame ? items.slice(0, frameAt) : items, "order", "by");
  const [named, partition = []] = cut(partitioned, "partition", "by");
  if (named.length > 1) unreadable(named);
  const base = named.length === 0 ? undefined : namedWindow(nameOf(named[0]), scope);
  return {
    partitionBy: [...(base?.partitionBy ?? []), ...readList(partition, scope, reading)],
    orderBy: [...(base?.orderBy ?? []), ...readSortKeys(keys, scope, reading)],
    frame: boundsOf(hasFrame ? items.slice(frameAt) : []).map((bound) => readItems(bound, scope, reading)),
  };
}

export function sortSyntax(items: Item[], reading: Reading): SortSyntax[] {
  return split(items).map((key) => {
    if (key.at(-2)?.key === "nulls")
      unreadable(key.slice(-2), "MySQL has no NULLS FIRST or LAST. Sort by `value IS NULL` first.");
    const descending = take(key, key.length - 1, "desc");
    const hasDirection = descending || take(key, key.length - 1, "asc");
    return { term: itemsTerm(hasDirection ? key.slice(0, -1) : key, reading), descending };
  });
}

export function readSortKeys(items: Item[], scope: Scope, reading: Reading): SortKey[] {
  return sortSyntax(items, reading).map(({ term, descending }) => ({ expression: term.read(scope), descending }));
}

/** The expressions between a frame's keywords. */
function boundsOf(frame: Item[]): Item[][] {
  const bounds: Item[][] = [];
  for (const item of frame) {
    if (frameWords.has(item.key) && keyword(item)) bounds.push([]);
    else bounds.at(-1)?.push(item);
  }
  return bounds.filter((bound) => bound.length > 0);
}
