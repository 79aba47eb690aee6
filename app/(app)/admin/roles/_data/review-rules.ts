import type { OutlineColumn, OutlineTable } from "@/lib/access/outline";
import type { TableRules } from "@/lib/access/role";
import { keepingColumns, type Rules, rulesFor, visibilityOf, wildcardOf, withheldBy, withVisibility } from "./rules";

/** What could be put right at one go, by name, and the rules once it is. */
export type Remedy = { names: string[]; rules: Rules };

/** The columns that look personal and are visible. */
export function exposedColumns(table: OutlineTable, rules: TableRules | undefined): OutlineColumn[] {
  return rules
    ? table.columns.filter(({ name, suggestion }) => suggestion && visibilityOf(rules, name) === "visible")
    : [];
}

export function withSuggestions(held: Rules, tables: OutlineTable[]): Remedy {
  const remedy: Remedy = { names: [], rules: { ...held } };
  for (const table of tables) {
    for (const { name, suggestion = "mask" } of exposedColumns(table, rulesFor(held, table))) {
      remedy.rules[table.key] = withVisibility(rulesFor(remedy.rules, table) ?? {}, name, suggestion);
      remedy.names.push(`${table.name}.${name}`);
    }
  }
  return remedy;
}

/** Drops the schemas, tables and columns that the rules name and the database no longer has. */
export function withoutStale(held: Rules, tables: OutlineTable[]): Remedy {
  const byKey = new Map(tables.map((table) => [table.key, [table]]));
  const remedy: Remedy = { names: [], rules: {} };
  for (const [key, rules] of Object.entries(held)) {
    const covered =
      byKey.get(key) ?? (key.endsWith(".*") ? tables.filter(({ schema }) => wildcardOf(schema) === key) : []);
    if (covered.length === 0) {
      remedy.names.push(key);
      continue;
    }
    const exists = (name: string): boolean => covered.some(({ columns }) => columns.some((one) => one.name === name));
    const missing = withheldBy(rules).filter((name) => !exists(name));
    remedy.names.push(...missing.map((name) => `${key}.${name}`));
    remedy.rules[key] = keepingColumns(rules, exists);
  }
  return remedy;
}
