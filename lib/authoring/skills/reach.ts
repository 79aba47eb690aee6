import { type Actor, can } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import { isGranted, type Role } from "@/lib/access/role";
import { AppError } from "@/lib/errors";
import { openingsFor } from "@/lib/sandbox/grants";
import { type Footprint, findPublished, type Published } from "@/lib/skills/published-skills";
import { tableKey } from "@/lib/sources/catalog";
import { listSources } from "@/lib/sources/registry";
import { builtInToolNames } from "@/lib/tools/tool-name";

/** Tells which versions an editor may open: those that name nothing outside their role. */
export async function reachOf(actor: Actor): Promise<(footprint: Footprint) => boolean> {
  if (can(actor, "admin")) return () => true;
  const { role } = actor;
  const grants = new Map((await openingsFor(actor)).map(({ grant }) => [grant.source, grant]));
  const sources = (await listSources()).filter(({ name, target }) => role.sourceTargets[name] === target);
  const stored = new Map(sources.map(({ name, catalog }) => [name, new Set(catalog.tables.map(tableKey))]));

  function reachesTables({ source, tables }: Footprint): boolean {
    if (source === undefined) return true;
    const existing = stored.get(source);
    const grant = grants.get(source);
    if (!existing) return false;
    return Object.entries(tables).every(([table, columns]) =>
      existing.has(table)
        ? grant?.tables.has(table) && columns.every((column) => reachesColumn(role, grant, table, column))
        : wasGranted(role, source, table, columns),
    );
  }
  return (footprint) =>
    reachesTables(footprint) &&
    footprint.skills.every((name) => isGranted(role.skills, name)) &&
    footprint.tools.every((name) => mayUseTool(actor, name)) &&
    footprint.collections.every((name) => isGranted(role.collections, name));
}

export function mayName(actor: Actor, skill: string): boolean {
  return can(actor, "admin") || isGranted(actor.role.skills, skill);
}

export function mayUseTool({ role }: Actor, tool: string): boolean {
  return builtInToolNames.includes(tool) || isGranted(role.tools, tool);
}

/** The published skill, if there is one. A name that is not granted is refused alike whether or not it is taken. */
export async function openForEditing(name: string, actor: Actor): Promise<Published | undefined> {
  if (!mayName(actor, name)) {
    const hint = 'An admin can add the name to the "skills" of your role.';
    throw new AppError("forbidden", `Your role is not granted a skill named "${name}".`, hint);
  }
  const published = await findPublished(name);
  if (published && !(await reachOf(actor))(published.footprint)) {
    throw new AppError("forbidden", `The skill "${name}" goes beyond what your role may see, so you cannot edit it.`);
  }
  return published;
}

export async function requirePublished(name: string, actor: Actor): Promise<Published> {
  const published = mayName(actor, name) ? await openForEditing(name, actor) : undefined;
  if (!published) throw noSuchSkill(name);
  return published;
}

export function noSuchSkill(name: string): AppError {
  return new AppError("not_found", `There is no skill named "${name}".`);
}

// What a schema change took away stays within reach if it was so before, or nobody but an admin could mend the skill.

function reachesColumn(role: Role, grant: SourceGrant, table: string, column: string): boolean {
  const granted = grant.tables.get(table);
  if (granted?.table.columns.some(({ name }) => name === column)) return true;
  const isGone = !granted?.stored.columns.some(({ name }) => name === column);
  return isGone && wasGranted(role, grant.source, table, [column]);
}

function wasGranted(role: Role, source: string, table: string, columns: string[]): boolean {
  const policy = role.sources[source]?.tables ?? {};
  const wildcard = Object.keys(policy).find((key) => key.endsWith(".*") && table.startsWith(key.slice(0, -1)));
  const rules = policy[table] ?? (wildcard && policy[wildcard]);
  const reviewed = role.reviewedColumns[source];
  if (!rules || (reviewed && !reviewed[table])) return false;
  const hidden = new Set(rules.hiddenColumns?.map((name) => name.toLowerCase()));
  return columns.every((column) => !hidden.has(column.toLowerCase()) && (reviewed?.[table]?.includes(column) ?? true));
}
