import { LRUCache } from "lru-cache";
import type { SourceGrant } from "@/lib/access/grant";
import { isAppError } from "@/lib/errors";
import { singleton } from "@/lib/singleton";
import { bindParameters, parametersOf } from "@/lib/sql/parameters";
import { type TableRead, validate } from "@/lib/sql/validator/validate";
import { type Comparison, comparisonOf } from "./comparison-of";
import type { Parameter, Skill, VerifiedQuery } from "./skill";

export type Values = Record<string, string>;
export type Template = Pick<VerifiedQuery, "sql" | "parameters">;

export type Inspection =
  | { ok: false; cause: string }
  | {
      ok: true;
      reads: TableRead[];
      /** For each text parameter, what it must equal, if that is declared or the SQL shows it. */
      comparisons: Map<string, Comparison>;
    };

const inspections = singleton("skill-queries", () => new LRUCache<string, Promise<Inspection>>({ max: 50_000 }));

/** Whether a grant allows a skill's SQL, tried with stand-ins for its parameters. Nothing is run. */
export function inspectQuery(template: Template, grant: SourceGrant): Promise<Inspection> {
  const key = JSON.stringify([grant.hash, template.sql, template.parameters]);
  const inspection = inspections().get(key) ?? inspect(template, grant).catch(unreadable);
  inspections().set(key, inspection);
  return inspection;
}

/** The grants that a skill's SQL may be meant for. */
export function grantsOf(skill: Skill, grants: SourceGrant[]): SourceGrant[] {
  return skill.source === undefined ? grants : grants.filter(({ source }) => source === skill.source);
}

/** The one source in which the grants allow a skill's query. */
export async function homeOf(skill: Skill, query: Template, grants: SourceGrant[]): Promise<SourceGrant | undefined> {
  const homes: SourceGrant[] = [];
  for (const grant of grantsOf(skill, grants)) if ((await inspectQuery(query, grant)).ok) homes.push(grant);
  return homes.length === 1 ? homes[0] : undefined;
}

export function standInsFor(parameters: Record<string, Parameter>): Values {
  const standIns = Object.entries(parameters).map(([name, { type }], index) => {
    const byType = {
      integer: (/year/i.test(name) ? 2020 : 1) + index,
      number: 2.5 + index,
      date: `${2020 + index}-01-01`,
      text: `<${name}>`,
    };
    return [name, String(byType[type])];
  });
  return Object.fromEntries(standIns);
}

export async function bindValues(template: Template, values: Values, grant: SourceGrant): Promise<string> {
  const typed = Object.entries(template.parameters).map(([name, { type }]) => [name, { type, value: values[name] }]);
  return typed.length === 0 ? template.sql : bindParameters(template.sql, Object.fromEntries(typed), grant.dialect);
}

async function inspect(template: Template, grant: SourceGrant): Promise<Inspection> {
  const declared = Object.keys(template.parameters);
  const used = await parametersOf(template.sql, grant.dialect);
  const unknown = used.find((name) => !declared.includes(name));
  if (unknown) return { ok: false, cause: `The SQL uses :${unknown}, which is not a declared parameter.` };
  const unused = declared.find((name) => !used.includes(name));
  if (unused) return { ok: false, cause: `The SQL never uses :${unused}. Write it bare, not inside quotes.` };

  const standIns = standInsFor(template.parameters);
  const verdict = await validate(await bindValues(template, standIns, grant), grant, { maxRows: 1 });
  if (!verdict.ok) return { ok: false, cause: [verdict.refusal.message, verdict.refusal.hint].join(" ").trim() };

  const comparisons = new Map<string, Comparison>();
  for (const [name, { type, valuesOf }] of Object.entries(template.parameters)) {
    const shown = type === "text" ? comparisonOf(verdict.query, standIns[name]) : undefined;
    const comparison = valuesOf ? { ...shown, column: valuesOf } : shown;
    if (comparison) comparisons.set(name, comparison);
  }
  return { ok: true, reads: verdict.reads, comparisons };
}

function unreadable(error: unknown): Inspection {
  if (!isAppError(error)) throw error;
  return { ok: false, cause: error.message };
}
