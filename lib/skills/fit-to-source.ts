import type { SourceGrant } from "@/lib/access/grant";
import { nearestName } from "@/lib/sql/validator/hints";
import { grantsOf, inspectQuery } from "./inspect-query";
import { namedInProse } from "./named-in-prose";
import type { Path, Skill } from "./skill";

/** A place in skill.yaml that names what the source does not have. */
export type Misfit = { path: Path; message: string };

export type Fit = {
  /** Undefined if the skill needs no source, or it cannot be told which. */
  grant?: SourceGrant;
  misfits: Misfit[];
  /** By table, the columns that the skill names or reads, in its text too. */
  tables: Record<string, string[]>;
};

type Named = { path: Path; table: string; column?: string };

/** Looks up all that a skill names in its source. What the grants leave out is reported as if it did not exist. */
export async function fitToSource(skill: Skill, grants: SourceGrant[]): Promise<Fit> {
  const needsSource = namesIn(skill).length + skill.queries.length + skill.tests.length > 0;
  if (skill.source === undefined && !needsSource) return { misfits: [], tables: {} };
  const fits = await Promise.all(grantsOf(skill, grants).map((grant) => fitTo(skill, grant)));
  const [best, second] = fits.sort((a, b) => a.misfits.length - b.misfits.length);
  if (best && best.misfits.length !== second?.misfits.length) return best;
  const sources = grants.map(({ source }) => source);
  const message = skill.source
    ? `There is no source named "${skill.source}".${suggestion(skill.source, sources)}`
    : `Say which source this skill is about, as in "source: ${best?.grant?.source ?? "shop"}".`;
  return { misfits: [{ path: ["source"], message }], tables: {} };
}

/** The skill as it may serve: with its source filled in, and without the queries that do not fit it. */
export function servable(skill: Skill, { grant, misfits }: Fit): Skill {
  const broken = new Set(misfits.filter(({ path }) => path[0] === "queries").map(({ path }) => path[1]));
  const queries = grant ? skill.queries.filter((_, index) => !broken.has(index)) : [];
  const source = skill.source ?? grant?.source;
  return source === skill.source && queries.length === skill.queries.length ? skill : { ...skill, source, queries };
}

async function fitTo(skill: Skill, grant: SourceGrant): Promise<Fit> {
  const misfits: Misfit[] = [];
  const tables = new Map<string, Set<string>>();
  const note = (table: string, columns: string[]): void => {
    const known = tables.get(table) ?? new Set();
    for (const column of columns) known.add(column);
    tables.set(table, known);
  };

  for (const named of namesIn(skill)) {
    const message = whatIsMissing(named, grant);
    const isColumnOfMissingTable = named.path[2] === "columns" && !grant.tables.has(named.table);
    if (message && !isColumnOfMissingTable) misfits.push({ path: named.path, message });
    note(named.table, named.column === undefined ? [] : [named.column]);
  }
  const templates = [
    ...skill.queries.map((query, index) => ({ ...query, path: ["queries", index, "sql"] })),
    ...skill.tests.map(({ sql }, index) => ({ sql, parameters: {}, path: ["tests", index, "sql"] })),
  ];
  for (const template of templates) {
    const inspection = await inspectQuery(template, grant);
    if (inspection.ok) for (const { table, columns } of inspection.reads) note(table, columns);
    else misfits.push({ path: template.path, message: inspection.cause });
  }
  for (const [table, columns] of namedInProse(skill, grant, [...tables.keys()])) note(table, columns);
  return { grant, misfits, tables: Object.fromEntries([...tables].map(([table, columns]) => [table, [...columns]])) };
}

function namesIn({ tables, joins, rules, queries }: Skill): Named[] {
  return [
    ...Object.entries(tables).flatMap(([table, { columns }]) => [
      { path: ["tables", table], table },
      ...Object.keys(columns).map((column) => ({ path: ["tables", table, "columns", column], table, column })),
    ]),
    ...joins.flatMap(({ from, to }, index) => [
      { path: ["joins", index, "from"], ...from },
      { path: ["joins", index, "to"], ...to },
    ]),
    ...rules.map(({ table, mustFilterOn }, index) => ({ path: ["rules", index], table, column: mustFilterOn })),
    ...queries.flatMap(({ parameters }, index) =>
      Object.entries(parameters).flatMap(([name, { valuesOf }]) =>
        valuesOf ? [{ path: ["queries", index, "parameters", name], ...valuesOf }] : [],
      ),
    ),
  ];
}

function whatIsMissing({ table, column }: Named, grant: SourceGrant): string | undefined {
  const columns = grant.tables.get(table)?.table.columns.map(({ name }) => name);
  if (!columns) {
    const keys = [...grant.tables.keys()];
    const meant = keys.find((key) => key.endsWith(`.${table}`));
    return `There is no table "${table}" in ${grant.source}.${suggestion(meant ?? table, keys)}`;
  }
  if (column === undefined || columns.includes(column)) return undefined;
  return `${table} has no column "${column}".${suggestion(column, columns)}`;
}

function suggestion(name: string, names: string[]): string {
  const meant = nearestName(name, names);
  return meant ? ` Did you mean "${meant}"?` : "";
}
