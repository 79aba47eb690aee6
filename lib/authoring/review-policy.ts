import { closest } from "fastest-levenshtein";
import type { Policy, Role, TableRules } from "@/lib/access/role";
import { AppError } from "@/lib/errors";
import { assign, guardedColumns, restricts } from "@/lib/sandbox/policy/assignments";
import { type PolicyProblem, resolvePolicy } from "@/lib/sandbox/policy/resolve-policy";
import { tableKey } from "@/lib/sources/catalog";
import { listSources } from "@/lib/sources/registry";
import type { Source } from "@/lib/sources/source";

export type RoleProblem = Omit<PolicyProblem, "table"> & { source: string; table?: string };

/** Holds a policy against today's catalogs. It is refused with every reason, or comes back as a role to store. */
export async function reviewPolicy(name: string, policy: Policy): Promise<Omit<Role, "version">> {
  const sources = await listSources();
  const role: Omit<Role, "version"> = {
    ...policy,
    name,
    savedAt: new Date().toISOString(),
    reviewedColumns: {},
    sourceTargets: {},
  };
  const faults: string[] = [];
  for (const source of sources) {
    const rules = Object.hasOwn(policy.sources, source.name) && policy.sources[source.name]?.tables;
    if (!rules) continue;
    role.sourceTargets[source.name] = source.target;
    if (Object.values(rules).some(restricts)) role.reviewedColumns[source.name] = columnsTakenIn(rules, source);
    faults.push(...wildcardFaults(rules, source));
  }
  const broken = (await problemsOf(role, sources)).filter((problem) => problem.kind === "broken");
  faults.push(...broken.map((problem) => problem.message));
  if (faults.length > 0) throw new AppError("invalid", faults.slice(0, 10).join(" "), spellingHint(broken, sources));
  return role;
}

/** What a role names but does not get, with the reason. */
export async function problemsOf(role: Omit<Role, "version">, sources: Source[]): Promise<RoleProblem[]> {
  const problems: RoleProblem[] = [];
  for (const [name, { tables }] of Object.entries(role.sources)) {
    const source = sources.find((candidate) => candidate.name === name);
    if (!source) {
      problems.push({ source: name, kind: "broken", message: `There is no source named "${name}".` });
    } else if (source.target !== role.sourceTargets[name]) {
      const message = `"${name}" has been added anew or now points at another database, and stays closed until the role is saved.`;
      problems.push({ source: name, kind: "unreviewed", message });
    } else {
      const resolved = await resolvePolicy(tables, source.catalog, role.reviewedColumns[name]);
      problems.push(...resolved.problems.map((problem) => ({ source: name, ...problem })));
    }
  }
  return problems;
}

function columnsTakenIn(rules: Record<string, TableRules>, { catalog }: Source): Record<string, string[]> {
  const assignments = [...assign(rules, catalog)];
  return Object.fromEntries(assignments.map(([key, { table }]) => [key, table.columns.map((column) => column.name)]));
}

function wildcardFaults(rules: Record<string, TableRules>, { catalog }: Source): string[] {
  return Object.entries(rules).flatMap(([key, tableRules]) => {
    if (!key.endsWith(".*")) return [];
    const tables = catalog.tables.filter((table) => `${table.schema}.*` === key);
    if (tables.length === 0) return [`${key}: there is no table in such a schema.`];
    const columns = new Set(tables.flatMap((table) => table.columns.map((column) => column.name)));
    const missing = guardedColumns(tableRules).filter((name) => !columns.has(name));
    return missing.map((name) => `${key}: no table has a column ${name}.`);
  });
}

function spellingHint(problems: RoleProblem[], sources: Source[]): string | undefined {
  for (const { source, table } of problems) {
    const keys = sources.find(({ name }) => name === source)?.catalog.tables.map(tableKey) ?? [];
    if (table && keys.length > 0 && !keys.includes(table)) {
      return `A key is schema.table as the catalog spells it, such as ${closest(table, keys)}.`;
    }
  }
  return undefined;
}
