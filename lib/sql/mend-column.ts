import type { SourceGrant } from "@/lib/access/grant";
import type { Table } from "@/lib/sources/catalog";
import type { Edit } from "./placeholders";
import { displayName } from "./quote";
import type { Span } from "./validator/syntax";
import { words } from "./words";

type FromTable = { alias: string; table: Table };
type Reference = { start: number; end: number; qualifier?: string; name: string };

const afterATable = words("on using where join inner left right full cross natural group order limit having");
const isWord = /^[\p{L}_]\w*$/u;

/**
 * The edits that give a refused column name its one possible meaning: a column under the wrong alias, one written
 * without its table's prefix, or one that two tables are joined on. Only where there is one SELECT, and so one scope.
 */
export function columnEdits(refused: string, tokens: Span[], grant: SourceGrant): Edit[] {
  const keys = tokens.map(({ text }) => text.toLowerCase());
  if (keys.filter((key) => key === "select").length !== 1) return [];
  const from = fromTables(keys, grant);
  const wanted = refused.toLowerCase();
  const references = referencesIn(tokens, keys);
  const isRefused = ({ qualifier, name }: Reference): boolean =>
    qualifier ? qualifier === wanted || `${qualifier}.${name}` === wanted : name === wanted;
  // Moving a side of a join's condition to another table would make it another join.
  const isJoining = (reference: Reference): boolean => partnerOf(reference, references, tokens) !== undefined;
  const edits = references.filter(isRefused).map((reference) => {
    const meant = meaningOf(reference, from) ?? joinedOn(reference, from, references, tokens, keys);
    if (
      !meant ||
      (isJoining(reference) && meant.alias !== reference.qualifier && meant.table.name !== reference.qualifier)
    )
      return undefined;
    return { ...reference, text: `${meant.alias}.${displayName(meant.column, grant.dialect)}` };
  });
  return edits.includes(undefined) ? [] : edits.filter((edit) => edit !== undefined);
}

function meaningOf({ qualifier, name }: Reference, from: FromTable[]): (FromTable & { column: string }) | undefined {
  const named = from.filter(({ alias, table }) => alias === qualifier || table.name === qualifier);
  const holding = (tables: FromTable[], spell: (table: Table) => string): (FromTable & { column: string })[] =>
    tables.flatMap((one) =>
      one.table.columns
        .filter((column) => column.name.toLowerCase() === spell(one.table).toLowerCase())
        .map((column) => ({ ...one, column: column.name })),
    );
  const prefixed = (table: Table): string => `${table.name.replace(/s$/, "")}_${name}`;
  const readings = [
    holding(named, () => name),
    holding(named, prefixed),
    holding(from, () => name),
    qualifier ? [] : holding(from, prefixed),
  ];
  const [only, another] = readings.find((found) => found.length > 0) ?? [];
  return another ? undefined : only;
}

/** After `a JOIN b ON a.x = b.x`, a bare `x` is the same on either side. After a LEFT JOIN, the left one is meant. */
function joinedOn(
  { qualifier, name }: Reference,
  from: FromTable[],
  references: Reference[],
  tokens: Span[],
  keys: string[],
): (FromTable & { column: string }) | undefined {
  const [left, ...others] = from.filter(({ table }) => table.columns.some((column) => column.name === name));
  const isEquated = ({ alias }: FromTable): boolean =>
    references.some(
      (one) => one.qualifier === alias && one.name === name && partnerOf(one, references, tokens)?.name === name,
    );
  const isSafe = !qualifier && !keys.some((key) => ["right", "full", "or"].includes(key));
  return left && isSafe && [left, ...others].every(isEquated) ? { ...left, column: name } : undefined;
}

/** The qualified column on the other side of an `=`. */
function partnerOf(reference: Reference, references: Reference[], tokens: Span[]): Reference | undefined {
  const at = references.indexOf(reference);
  return [references[at - 1], references[at + 1]].find((other) => {
    if (!other?.qualifier) return false;
    const [first, second] = other.start < reference.start ? [other, reference] : [reference, other];
    const between = tokens.filter(({ start, end }) => start >= first.end && end <= second.start);
    return between.map(({ text }) => text).join() === "=";
  });
}

function referencesIn(tokens: Span[], keys: string[]): Reference[] {
  return tokens.flatMap(({ start, end }, at): Reference[] => {
    const [before = "", key = "", after, name = ""] = [keys[at - 1], keys[at], keys[at + 1], keys[at + 2]];
    if (!isWord.test(key) || after === "(" || [".", "as", "from", "join"].includes(before)) return [];
    if (after !== ".") return [{ start, end, name: key }];
    return [{ start, end: tokens[at + 2]?.end ?? end, qualifier: key, name }];
  });
}

function fromTables(keys: string[], { tables, searchPath }: SourceGrant): FromTable[] {
  return keys.flatMap((key, at) => {
    if (key !== "from" && key !== "join") return [];
    const hasSchema = keys[at + 2] === ".";
    const [name = "", ...rest] = keys.slice(at + (hasSchema ? 3 : 1), at + 6);
    const table = (hasSchema ? [keys[at + 1]] : searchPath)
      .map((schema) => tables.get(`${schema}.${name}`))
      .find(Boolean)?.table;
    const [next = ""] = rest.filter((word) => word !== "as");
    return table ? { table, alias: isWord.test(next) && !afterATable.has(next) ? next : name } : [];
  });
}
