import type { SourceGrant } from "@/lib/access/grant";
import type { Column, Table } from "@/lib/sources/catalog";
import { type FromTable, fromTables, isWord } from "./from-tables";
import type { Edit } from "./placeholders";
import { displayName } from "./quote";
import type { Span } from "./validator/syntax";
import { words } from "./words";

/** `partner` is the qualified column on the other side of an `=`. */
type Reference = { start: number; end: number; qualifier?: string; name: string; partner?: string };
type Meaning = FromTable & { column: string };

/** Any table may have one of these, and a product's name is no stand-in for a customer's. */
const commonNames = words(`id name title description status type code date created_at updated_at email phone address`);

/**
 * The edits that give a refused column name its one possible meaning: a column under the wrong alias, one written
 * without its table's prefix, or one that two tables are joined on. Only where there is one SELECT, and so one scope.
 */
export function columnEdits(refused: string, tokens: Span[], grant: SourceGrant): Edit[] {
  const keys = tokens.map(({ text }) => text.toLowerCase());
  const wanted = refused.toLowerCase();
  const isAnOutput = keys.some((key, at) => key === wanted && keys[at - 1] === "as" && keys[at - 2] !== wanted);
  if (keys.filter((key) => key === "select").length !== 1 || isAnOutput) return [];
  const from = fromTables(keys, grant);
  const references = referencesIn(tokens, keys);
  const isRefused = ({ qualifier, name }: Reference): boolean =>
    qualifier ? qualifier === wanted || `${qualifier}.${name}` === wanted : name === wanted;
  // After an outer join, the two sides differ wherever one has no row.
  const isInner = !keys.some((key) => ["left", "right", "full", "or"].includes(key));

  const edits: Edit[] = [];
  for (const reference of references.filter(isRefused)) {
    const meanings = meaningsOf(reference, from, grant);
    const [meant] = meanings;
    const areEqual = isInner && !reference.qualifier && meanings.every((one) => isJoinedOn(one, references));
    if (!meant || (meanings.length > 1 && !areEqual)) return [];
    edits.push({ ...reference, text: `${meant.alias}.${displayName(meant.column, grant.dialect)}` });
  }
  return edits;
}

function meaningsOf(reference: Reference, from: FromTable[], grant: SourceGrant): Meaning[] {
  const { qualifier, name } = reference;
  const own = qualifier ? from.filter(({ alias, table }) => alias === qualifier || table.name === qualifier) : from;
  const readings = [
    holding(own, () => name),
    holding(own, (table) => `${table.name.replace(/s$/, "")}_${name}`),
    holding(own, (table) => sharedPrefixOf(table) + name),
    mayMove(reference, own, grant) ? holding(from, () => name) : [],
  ];
  return readings.find((found) => found.length > 0) ?? [];
}

/** Whether another table's column of that name can be taken for it. `own` are the tables that its qualifier names. */
function mayMove({ name, partner }: Reference, own: FromTable[], grant: SourceGrant): boolean {
  // Moving a side of a join's condition would make it another join.
  if (partner || commonNames.has(name)) return false;
  // Its own table's `unit_price` is as likely to be meant as another's `price`.
  const isAkin = (column: Column): boolean => `_${column.name}_`.toLowerCase().includes(`_${name}_`);
  if (own.length > 0) return !own.some(({ table }) => table.columns.some(isAkin));
  // The qualifier may stand for a table that the query forgot to join.
  const holders = [...grant.tables.values()].filter(({ table }) => table.columns.some((one) => one.name === name));
  return holders.length === 1;
}

/** What all of a table's columns begin with, as in `c_name` and `c_phone`, or `custname` and `custphone`. */
function sharedPrefixOf({ columns }: Table): string {
  const [first = "", ...others] = columns.map(({ name }) => name.toLowerCase());
  const length = [...first].findIndex((letter, at) => others.some((other) => other[at] !== letter));
  const prefix = first.slice(0, Math.max(0, length));
  // Two letters are shared by chance: state, street, stage.
  return others.length >= 2 && (prefix.length > 2 || prefix.endsWith("_")) ? prefix : "";
}

function holding(tables: FromTable[], spell: (table: Table) => string): Meaning[] {
  return tables.flatMap((one) =>
    one.table.columns
      .filter(({ name }) => name.toLowerCase() === spell(one.table).toLowerCase())
      .map(({ name }) => ({ ...one, column: name })),
  );
}

/** After `a JOIN b ON a.x = b.x`, a bare `x` is the same on either side. */
function isJoinedOn({ alias, column }: Meaning, references: Reference[]): boolean {
  return references.some(({ qualifier, name, partner }) => qualifier === alias && name === column && partner === name);
}

function referencesIn(tokens: Span[], keys: string[]): Reference[] {
  return tokens.flatMap(({ start, end }, at): Reference[] => {
    const [before = "", key = "", after] = [keys[at - 1], keys[at], keys[at + 1]];
    if (!isWord.test(key) || after === "(" || [".", "as", "from", "join"].includes(before)) return [];
    const last = after === "." ? at + 2 : at;
    const onTheLeft = before === "=" && keys[at - 3] === "." ? keys[at - 2] : undefined;
    const onTheRight = keys[last + 1] === "=" && keys[last + 3] === "." ? keys[last + 4] : undefined;
    const qualifier = after === "." ? key : undefined;
    const partner = onTheLeft ?? onTheRight;
    return [{ start, end: tokens[last]?.end ?? end, qualifier, name: keys[last] ?? "", partner }];
  });
}
