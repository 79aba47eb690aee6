import type { Role } from "@/lib/access/role";

/** Those of a source's tables that a role's `schema.*` takes in: none that has rules of its own, or awaits review. */
export function wildcardTables(
  { sources, reviewedColumns }: Pick<Role, "sources" | "reviewedColumns">,
  source: string,
  wildcard: string,
  tables: string[],
): string[] {
  const named = sources[source]?.tables ?? {};
  const reviewed = reviewedColumns[source];
  return tables.filter(
    (table) => table.startsWith(wildcard.slice(0, -1)) && !(table in named) && (!reviewed || table in reviewed),
  );
}
