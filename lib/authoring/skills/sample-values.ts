import type { Actor } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import { runQuery } from "@/lib/sandbox/run-query";
import { inspectQuery, standInsFor, type Template, type Values } from "@/lib/skills/inspect-query";
import { quoteName } from "@/lib/sql/quote";
import { quotePath } from "@/lib/sql/quote-path";

/** Values to try a query with: stored ones that the actor may see, where a parameter has a column. */
export async function sampleValues(
  template: Template,
  grant: SourceGrant,
  actor: Actor,
): Promise<{ values: Values; madeUp: string[] }> {
  const values = standInsFor(template.parameters);
  const madeUp = new Set(Object.keys(values));
  const inspection = await inspectQuery(template, grant);
  for (const [parameter, { table, column }] of inspection.ok ? inspection.columns : []) {
    const granted = grant.tables.get(table);
    if (!granted) continue;
    const name = quoteName(column, grant.dialect);
    const sql = `SELECT ${name} FROM ${quotePath(granted.table, grant.dialect)} WHERE ${name} IS NOT NULL LIMIT 1`;
    const stored = (await runQuery({ actor, source: grant.source, sql, purpose: "skill-check" })).rows[0]?.[0];
    if (typeof stored !== "string") continue;
    values[parameter] = stored;
    madeUp.delete(parameter);
  }
  return { values, madeUp: [...madeUp].map((name) => String(values[name])) };
}
