import type { OutlineTable } from "@/lib/access/outline";
import type { TableRules } from "@/lib/access/role";
import { isFiltered, type Rules, rulesFor, wildcardOf } from "./rules";

/** New rules, with the tables that were changed beyond the one asked for. */
export type Edit = { rules: Rules; followed?: string[]; removed?: string[] };
export type Parent = OutlineTable["parents"][number];

/** Grants a table or changes its rules. Its children follow it at the moment when it becomes filtered, and only then. */
export function setTable(rules: Rules, tables: OutlineTable[], table: OutlineTable, wanted: TableRules): Edit {
  return followNewFilters(rules, { ...rules, [table.key]: wanted }, tables);
}

export function grantSchema(rules: Rules, tables: OutlineTable[], schema: string): Edit {
  return followNewFilters(rules, { ...rules, [wildcardOf(schema)]: {} }, tables);
}

/** Takes tables away, and with them those that follow them, which would otherwise have to show all their rows. */
export function revoke(rules: Rules, tables: OutlineTable[], revoked: OutlineTable[]): Edit {
  const children = childrenByParent(tables);
  const gone = new Set(revoked);
  for (const { key } of gone) {
    for (const child of children.get(key) ?? []) if (rulesFor(rules, child)?.follows === key) gone.add(child);
  }
  // A wildcard can have no exceptions, so it gives way to a key for each table that stays.
  const wildcards = new Set([...gone].filter((table) => !table.isPartition).map((table) => wildcardOf(table.schema)));
  const kept = Object.fromEntries(Object.entries(rules).filter(([key]) => !wildcards.has(key)));
  for (const table of tables) {
    const held = rulesFor(rules, table);
    if (gone.has(table)) delete kept[table.key];
    else if (held && wildcards.has(wildcardOf(table.schema))) kept[table.key] = held;
  }
  return { rules: kept, removed: [...gone].slice(revoked.length).map((table) => table.key) };
}

/** The granted tables that point at a table and show all their rows. */
export function unfilteredChildren(rules: Rules, tables: OutlineTable[], parent: OutlineTable): OutlineTable[] {
  return (childrenByParent(tables).get(parent.key) ?? []).filter((child) => showsAllRows(rules, child));
}

/** Makes a table's children follow it, even those that were told not to. */
export function followAgain(rules: Rules, tables: OutlineTable[], parent: OutlineTable): Edit {
  return followNewFilters({ ...rules, [parent.key]: {} }, rules, tables);
}

export function following(table: OutlineTable, parent: Parent | undefined): Pick<TableRules, "follows" | "via"> {
  const isAmbiguous = table.parents.filter((other) => other.table === parent?.table).length > 1;
  return { follows: parent?.table, via: isAmbiguous ? parent?.via : undefined };
}

function followNewFilters(before: Rules, after: Rules, tables: OutlineTable[]): Edit {
  const rules = { ...after };
  const children = childrenByParent(tables);
  const wasFiltered = new Set(tables.filter((table) => isFiltered(rulesFor(before, table))));
  // A set's iterator also visits what is added meanwhile, which reaches the grandchildren.
  const filtered = new Set(tables.filter((table) => isFiltered(rulesFor(after, table))));
  const followed: string[] = [];
  for (const parent of filtered) {
    for (const child of children.get(parent.key) ?? []) {
      const wasSettled = wasFiltered.has(parent) && rulesFor(before, child) !== undefined;
      if (wasSettled || !showsAllRows(rules, child) || rulesFor(rules, parent)?.follows === child.key) continue;
      const link = child.parents.find((candidate) => candidate.table === parent.key);
      rules[child.key] = { ...rulesFor(rules, child), ...following(child, link) };
      filtered.add(child);
      followed.push(child.key);
    }
  }
  return { rules, followed };
}

function showsAllRows(rules: Rules, table: OutlineTable): boolean {
  const held = rulesFor(rules, table);
  return held !== undefined && !isFiltered(held);
}

function childrenByParent(tables: OutlineTable[]): Map<string, OutlineTable[]> {
  const children = new Map<string, OutlineTable[]>();
  for (const table of tables) {
    for (const parent of new Set(table.parents.map((link) => link.table))) {
      const siblings = children.get(parent) ?? [];
      siblings.push(table);
      children.set(parent, siblings);
    }
  }
  return children;
}
