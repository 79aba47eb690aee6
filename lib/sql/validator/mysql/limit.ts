import { literalOf } from "../nodes";
import type { Term } from "../syntax";
import { type Item, isGroup, keyword, lastToken, unreadable } from "./items";
import type { Token } from "./tokens";

type Limit = { before: Item[]; count?: Token; limit?: Term; offset?: Term };

/** Each form of the clause with `#` for a number, and which of its numbers is the count of rows. */
const forms: [RegExp, number | undefined][] = [
  [/^limit #( offset #)?$/, 0],
  [/^limit # , #$/, 1],
  [/^fetch (first|next) # rows? (only|with ties)$/, 0],
  [/^offset # rows? fetch (first|next) # rows? (only|with ties)$/, 1],
  [/^offset # rows?$/, undefined],
];

export function cutLimit(items: Item[]): Limit {
  const at = items.findIndex(
    ({ key }, index) => key === "limit" || key === "fetch" || (key === "offset" && items[index + 1]?.kind === "number"),
  );
  if (at < 0) return { before: items };
  const clause = items.slice(at);
  const numbers = clause.filter((item): item is Token => item.kind === "number" && /^\d+$/.test(item.text));
  const shape = clause
    .map((item) => (item.kind === "number" && /^\d+$/.test(item.text) ? "#" : keyword(item).key))
    .join(" ");
  const [, position] =
    forms.find(([form]) => form.test(shape)) ?? unreadable(clause, "Write LIMIT and a whole number, at the end.");
  const count = position === undefined ? undefined : numbers[position];
  const skipped = numbers.find((number) => number !== count);
  return { before: items.slice(0, at), count, limit: termOf(count), offset: termOf(skipped) };
}

/** Servers differ on what a LIMIT after a bracketed query does to the one inside, so none is added there. */
export function lowerLimit(items: Item[], rows: number): void {
  const { before, count } = cutLimit(items);
  const last = items.at(-1);
  if (count) {
    if (Number(count.text) > rows && last?.key !== "ties") count.out = String(rows);
    return;
  }
  const isSetOperation = items.some(({ key }) => ["union", "intersect", "except"].includes(key));
  const hasOwnSelect = items.some(({ key }) => key === "select");
  if (last && before === items && (hasOwnSelect || isSetOperation)) lastToken(last).after += ` LIMIT ${rows}`;
  else if (items.length === 1 && isGroup(last)) lowerLimit(last.items, rows);
}

function termOf(number: Token | undefined): Term | undefined {
  return number && { read: () => literalOf("integer", number.text) };
}
