import type { TableGrant } from "@/lib/access/grant";
import { singleton } from "@/lib/singleton";
import type { Table } from "@/lib/sources/catalog";
import { type Entry, sharedEntry } from "../entry";
import { keptTermsOf, spacedOut, termsOf } from "../terms";

/** All that search knows of a table: the names and comments that the asker may see, and never a value. */
export type Description = {
  /** How strongly each term speaks for the table, 1 being a column's name. */
  strengths: Map<string, number>;
  /** Its name alone, since in a long text the columns drown it. */
  title: Entry;
  whole: Entry;
};

const schemaStrength = 0.5;
const commentStrength = 0.7;
const nameBonus = 0.5;

// By stored table, then by the columns that are left of it: most roles see most tables alike.
const described = singleton("search.descriptions", () => new WeakMap<Table, Map<string, Description>>());

export function describeTable({ table, stored, hidesColumns }: TableGrant): Description {
  const views = described().get(stored) ?? new Map<string, Description>();
  const view = hidesColumns ? JSON.stringify(table.columns.map(({ name }) => name)) : "";
  const description = views.get(view) ?? describe(table);
  described().set(stored, views.set(view, description));
  return description;
}

function describe(table: Table): Description {
  const strengths = new Map<string, number>();
  const add = (terms: string[], strength: number): void => {
    for (const term of terms) strengths.set(term, Math.max(strengths.get(term) ?? 0, strength));
  };
  add(keptTermsOf(table.schema), schemaStrength);
  for (const { name, comment = "" } of table.columns) {
    add(keptTermsOf(name), 1);
    add(termsOf(comment), spellsOut(comment, name) ? 1 : commentStrength);
  }
  // "Orders" is more of the name `orders` than of `order_status_history`.
  for (const terms of [termsOf(table.name), termsOf(table.comment ?? "")]) add(terms, 1 + nameBonus / terms.length);
  const title = labelOf(table);
  const whole = `${spacedOut(table.schema)} ${title}: ${table.columns.map(labelOf).join(", ")}`;
  return { strengths, title: sharedEntry(title), whole: sharedEntry(whole) };
}

function labelOf({ name, comment }: { name: string; comment?: string }): string {
  if (!comment) return spacedOut(name);
  return spellsOut(comment, name) ? comment : `${spacedOut(name)} (${comment.slice(0, 200)})`;
}

/** Whether the comment is only the name with its spaces put back, as "unit price" is for `unitprice`. */
function spellsOut(comment: string, name: string): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[\s_]/g, "");
  return comment.length <= 2 * name.length && letters(comment) === letters(name);
}
