import type { OutlineTable } from "@/lib/access/outline";
import type { Suggestion } from "@/lib/access/personal-columns";
import type { TableRules } from "@/lib/access/role";

/** One source's part of a policy, by table key or `schema.*`. Every edit gives a new object. */
export type Rules = Record<string, TableRules>;
export type Visibility = "visible" | Suggestion;

export const defaultMask = "***";

export function wildcardOf(schema: string): string {
  return `${schema}.*`;
}

/** What holds for a table, by its own key or its schema's. Undefined if it is not granted. */
export function rulesFor(rules: Rules, table: OutlineTable): TableRules | undefined {
  const wildcard = table.isPartition ? undefined : rules[wildcardOf(table.schema)];
  return rules[table.key] ?? (wildcard && withinColumnsOf(table, wildcard));
}

export function isFiltered(rules: TableRules | undefined): boolean {
  return rules?.rowFilter !== undefined || rules?.follows !== undefined;
}

export function withheldBy({ hiddenColumns = [], maskedColumns = {} }: TableRules): string[] {
  return [...new Set([...hiddenColumns, ...Object.keys(maskedColumns)])];
}

export function visibilityOf(rules: TableRules, column: string): Visibility {
  if (rules.hiddenColumns?.includes(column)) return "hide";
  return Object.hasOwn(rules.maskedColumns ?? {}, column) ? "mask" : "visible";
}

export function withVisibility(
  rules: TableRules,
  column: string,
  visibility: Visibility,
  mask = defaultMask,
): TableRules {
  const others = keepingColumns(rules, (name) => name !== column);
  if (visibility === "hide") return { ...others, hiddenColumns: [...(others.hiddenColumns ?? []), column] };
  return visibility === "mask" ? { ...others, maskedColumns: { ...others.maskedColumns, [column]: mask } } : others;
}

export function withinColumnsOf(table: OutlineTable, rules: TableRules): TableRules {
  return keepingColumns(rules, (name) => table.columns.some((column) => column.name === name));
}

export function keepingColumns(rules: TableRules, keep: (column: string) => boolean): TableRules {
  const { hiddenColumns = [], maskedColumns = {}, ...rows } = rules;
  const hidden = hiddenColumns.filter(keep);
  const masked = Object.entries(maskedColumns).filter(([name]) => keep(name));
  return {
    ...rows,
    ...(hidden.length > 0 && { hiddenColumns: hidden }),
    ...(masked.length > 0 && { maskedColumns: Object.fromEntries(masked) }),
  };
}
