import { isFiltered, isRestricted } from "@/lib/access/grant";
import { limits, refuseSize } from "../limits";
import type { Context, TableUse } from "../scope";
import type { FrontEnd } from "../syntax";
import { planFences } from "./fence";
import { repairGrouping } from "./grouping";
import { guardOf } from "./guard";

/** Qualifies every table, and replaces each restricted one by a subquery that holds only what the actor may see. */
export function applyPolicy(context: Context, frontEnd: FrontEnd): void {
  const fences = context.uses.some((use) => isFiltered(use.grant)) ? planFences(context) : undefined;
  const aliases = new Map<TableUse, string>();
  let written = 0;
  for (const use of context.uses) {
    if (!isRestricted(use.grant)) {
      use.syntax.qualify(use.relation.table.schema);
      continue;
    }
    const guard = guardOf(use, fences?.get(use), context, frontEnd);
    written += guard.length;
    if (written > limits.rewrittenCharacters) refuseSize();
    const alias = aliasOf(use, context);
    aliases.set(use, alias);
    use.syntax.replace(guard, alias);
  }
  if (aliases.size > 0) repairGrouping(context, aliases);
  frontEnd.hideLabels?.(context);
  renameCtes(context);
}

/** A subquery has no schema, so `schema.table.column` needs a name that nothing else in the query has. */
function aliasOf(use: TableUse, context: Context): string {
  if (!use.needsOwnAlias) return use.relation.name;
  const alias = use.syntax.alias?.name ?? unusedName("table", context);
  for (const { parts, requalify } of use.references) {
    if (parts > 1) requalify([alias]);
  }
  return alias;
}

/**
 * MySQL and MariaDB differ, between them and between versions, on where a CTE's name can be seen. Under a name that no
 * table has, a CTE that the server does not see is an error instead of a read of the table that it shadowed.
 */
function renameCtes(context: Context): void {
  for (const { syntax, mentions } of context.ctes) {
    if (!syntax.rename) continue;
    const name = unusedName("cte", context);
    syntax.rename(name);
    for (const mention of mentions) mention.renameCte?.(name);
  }
}

function unusedName(kind: string, context: Context): string {
  for (let number = context.mentioned.size; ; number++) {
    const name = `askwarden_${kind}_${number}`;
    if (context.mentioned.has(name)) continue;
    context.mentioned.add(name);
    return name;
  }
}
