import type { SourceGrant } from "@/lib/access/grant";
import { isPlainlyVisible } from "@/lib/sandbox/policy/table-grant";
import type { Skill } from "@/lib/skills/skill";
import { type Table, type TableKey, tableKey } from "@/lib/sources/catalog";
import { foreignKeysOf } from "@/lib/sql/checker/foreign-keys";

export type Side = { table: TableKey; column: string };
/** The pairs of columns that must all be equal. */
export type Link = { from: Side; to: Side }[];

const keyEnding = /.(id|key|code|no|name)$/i;
const sharedEnding = 6;

/** How two tables are joined: as a skill teaches, by a foreign key, or else by the names of their key columns. */
export function linkBetween(one: TableKey, other: TableKey, grant: SourceGrant, skills: Skill[]): Link | undefined {
  const [first, second] = [one, other].map((key) => grant.tables.get(key)?.table);
  if (!first || !second || first === second) return undefined;
  const isSeen = ({ table, column }: Side): boolean => {
    const granted = grant.tables.get(table);
    return granted !== undefined && isPlainlyVisible(granted, column);
  };
  const taught = skills
    .flatMap((skill) => (!skill.source || skill.source === grant.source ? skill.joins : []))
    .filter(({ from, to }) => [one, other].every((table) => table === from.table || table === to.table));
  const links = [
    ...taught.map((join) => [join]),
    ...byForeignKey(first, second, grant),
    ...byForeignKey(second, first, grant),
    ...byName(first, second),
    ...byName(second, first),
  ];
  return links.find((link) => link.every(({ from, to }) => isSeen(from) && isSeen(to)));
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
  const pointsAt = (name: string, key: string): boolean =>
    name === key || (key === declared && key.length > sharedEnding && name.endsWith(key.slice(-sharedEnding)));
  return keys
    .filter((key) => keyEnding.test(key))
    .flatMap((key) =>
      child.columns
        .filter(({ name }) => pointsAt(name, key) && name !== child.primaryKey.join())
        .map(({ name }) => [pair(child, name, parent, key)]),
    );
}

function pair(child: Table, column: string, parent: Table, key: string): Link[number] {
  return { from: { table: tableKey(child), column }, to: { table: tableKey(parent), column: key } };
}
