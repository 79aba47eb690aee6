import type { SourceGrant } from "@/lib/access/grant";
import { isPlainlyVisible } from "@/lib/sandbox/policy/table-grant";
import type { Skill } from "@/lib/skills/skill";
import { type Table, type TableKey, tableKey } from "@/lib/sources/catalog";
import { foreignKeysOf } from "@/lib/sql/checker/foreign-keys";

export type Side = { table: TableKey; column: string };
/** The pairs of columns that must all be equal. */
export type Link = { from: Side; to: Side }[];

const keyEnding = /.(id|key|code|no|name)$/i;

/** The ways to join two tables: those that a skill teaches, or the foreign keys, or else by the names of key columns. */
export function linksBetween(one: TableKey, other: TableKey, grant: SourceGrant, skills: Skill[]): Link[] {
  const [first, second] = [one, other].map((key) => grant.tables.get(key)?.table);
  if (!first || !second || first === second) return [];
  const isSeen = ({ table, column }: Side): boolean => {
    const granted = grant.tables.get(table);
    return granted !== undefined && isPlainlyVisible(granted, column);
  };
  const taught = skills
    .flatMap((skill) => (!skill.source || skill.source === grant.source ? skill.joins : []))
    .filter(({ from, to }) => [one, other].every((table) => table === from.table || table === to.table));
  const kinds = [
    taught.map((join) => [join]),
    [...byForeignKey(first, second, grant), ...byForeignKey(second, first, grant)],
    byName(first, second),
    byName(second, first),
  ].map((links) => links.filter((link) => link.every(({ from, to }) => isSeen(from) && isSeen(to))));
  const surest = kinds.find((links) => links.length > 0) ?? [];
  // Two skills may teach one join, and a key may be declared twice.
  return [...new Map(surest.map((link) => [JSON.stringify(link), link])).values()];
}

function byForeignKey(child: Table, parent: Table, grant: SourceGrant): Link[] {
  return foreignKeysOf(child, grant)
    .filter((key) => key.table === tableKey(parent))
    .map(({ columns, references }) => columns.map((column, at) => pair(child, column, parent, references[at] ?? "")));
}

/** `txcustid` points at the key `sbcustid`. Where no key is declared, `user_id` or `uid` is that of `users`. */
function byName(child: Table, parent: Table): Link[] {
  if (child.foreignKeys.length > 0 || child.schema !== parent.schema || parent.primaryKey.length > 1) return [];
  const [declared] = parent.primaryKey;
  const isOwn = (name: string): boolean =>
    name.startsWith(parent.name.replace(/s$/, "")) ||
    (name === `${parent.name[0]}id` && name === parent.columns[0]?.name);
  const keys = declared ? [declared] : parent.columns.map(({ name }) => name).filter(isOwn);
  const linksTo = (key: string): Link[] =>
    child.columns
      .filter(({ name }) => name === key || (key === declared && endsAs(name, key)))
      .filter(({ name }) => name !== child.primaryKey.join())
      .map(({ name }) => [pair(child, name, parent, key)]);
  const candidates = keys.filter((key) => keyEnding.test(key)).map(linksTo);
  return candidates.find((links) => links.length > 0) ?? [];
}

/** A key may begin with its table's initials. The rest must match whole, or `discount_id` would be an `account_id`. */
function endsAs(name: string, key: string): boolean {
  if (key.includes("_")) return `_${name}`.endsWith(`_${key.replace(/^[a-z]{1,2}_(?=.{6})/, "")}`);
  return key.length > 6 && name.endsWith(key.slice(Math.min(2, key.length - 6)));
}

function pair(child: Table, column: string, parent: Table, key: string): Link[number] {
  return { from: { table: tableKey(child), column }, to: { table: tableKey(parent), column: key } };
}
