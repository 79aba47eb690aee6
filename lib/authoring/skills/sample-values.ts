import type { Actor } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import { runQuery } from "@/lib/sandbox/run-query";
import { valuesIn } from "@/lib/sandbox/stored-values";
import { inCaseOf } from "@/lib/skills/comparison-of";
import { inspectQuery, standInsFor, type Template, type Values } from "@/lib/skills/inspect-query";

/** Values to try a query with: stored ones that the actor may see, where a parameter has a column. */
export async function sampleValues(
  template: Template,
  grant: SourceGrant,
  actor: Actor,
): Promise<{ values: Values; madeUp: string[] }> {
  const values = standInsFor(template.parameters);
  const madeUp = new Set(Object.keys(values));
  const inspection = await inspectQuery(template, grant);
  for (const [parameter, comparison] of inspection.ok ? inspection.comparisons : []) {
    const { column } = comparison;
    const granted = column && grant.tables.get(column.table);
    if (!granted) continue;
    const { name, from } = valuesIn(granted.table, column.column, grant.dialect);
    const sql = `SELECT ${name} FROM ${from} WHERE ${name} IS NOT NULL LIMIT 1`;
    const stored = (await runQuery({ actor, source: grant.source, sql, purpose: "skill-check" })).rows[0]?.[0];
    if (typeof stored !== "string") continue;
    values[parameter] = inCaseOf(comparison, stored);
    madeUp.delete(parameter);
  }
  return { values, madeUp: [...madeUp].map((name) => String(values[name])) };
}
