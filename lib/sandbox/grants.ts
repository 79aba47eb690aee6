import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { type Actor, can } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import { adminRole, type Role, type TableRules } from "@/lib/access/role";
import { AppError } from "@/lib/errors";
import { singleton } from "@/lib/singleton";
import { tableKey } from "@/lib/sources/catalog";
import { findSource, listSources } from "@/lib/sources/registry";
import type { Source } from "@/lib/sources/source";
import { attributesOf } from "@/lib/sql/row-filter";
import { filesSource, ownSchema } from "./own-schema";
import { resolvePolicy, strandedFollowers } from "./policy/resolve-policy";
import { keepVisibleKeys } from "./policy/table-grant";

/** A source with what one actor may see of it. Only `grant` may be shown to them. */
export type Opening = { source: Source; grant: SourceGrant };

const built = singleton("grants", () => new LRUCache<string, Promise<SourceGrant>>({ max: 500 }));

/** The sources in which the actor has a table. */
export async function openingsFor(actor: Actor): Promise<Opening[]> {
  const openings = await Promise.all((await listSources()).map((source) => openingOf(actor, source)));
  return openings.filter((opening) => opening !== undefined);
}

export async function grantsFor(actor: Actor): Promise<SourceGrant[]> {
  return (await openingsFor(actor)).map(({ grant }) => grant);
}

/** A source that the actor may not see is refused in the same words as one that does not exist. */
export async function openingFor(actor: Actor, sourceName: string): Promise<Opening> {
  const source = await findSource(sourceName);
  const opening = source && (await openingOf(actor, source));
  if (!opening) throw new AppError("refused", `There is no source named "${sourceName}".`);
  return opening;
}

export async function grantFor(actor: Actor, sourceName: string): Promise<SourceGrant> {
  return (await openingFor(actor, sourceName)).grant;
}

export async function openingOf(actor: Actor, source: Source): Promise<Opening | undefined> {
  const { role, attributes } = actor;
  const own = source.builtIn && source.name === filesSource && can(actor, "upload") ? ownSchema(actor.id) : undefined;
  const identity = [source.name, source.version, role.name, role.version, role.savedAt, attributes, own];
  const hash = createHash("sha256").update(JSON.stringify(identity)).digest("base64url");
  const building = built().get(hash) ?? buildGrant(actor, source, hash, own);
  built().set(hash, building);
  const grant = await building;
  return grant.tables.size > 0 || role.name === adminRole.name ? { source, grant } : undefined;
}

/** `own` is the schema of the actor's uploads. It is open to them, but for any limits that their role puts on it. */
async function buildGrant(
  { role, attributes }: Actor,
  source: Source,
  hash: string,
  own?: string,
): Promise<SourceGrant> {
  const { dialect, catalog, functions } = source;
  const { ignoresTableCase } = catalog;
  const searchPath = own ? [...new Set([own, ...catalog.searchPath])] : catalog.searchPath;
  const { tables } = await resolvePolicy(rulesIn(source, role), catalog, role.reviewedColumns[source.name]);
  for (const [key, { rowFilter }] of tables) {
    const needed = rowFilter === undefined ? [] : await attributesOf(rowFilter, dialect);
    if (needed.some((name) => !Object.hasOwn(attributes, name))) tables.delete(key);
  }
  for (const key of strandedFollowers(tables)) tables.delete(key);
  const uploads = own ? (await resolvePolicy({ [`${own}.*`]: {} }, catalog, undefined)).tables : [];
  for (const [key, table] of uploads) if (!tables.has(key)) tables.set(key, table);
  keepVisibleKeys(tables);
  return { source: source.name, dialect, searchPath, ignoresTableCase, tables, attributes, functions, hash };
}

function rulesIn(source: Source, role: Role): Record<string, TableRules> {
  if (role.name === adminRole.name) return Object.fromEntries(source.catalog.tables.map((t) => [tableKey(t), {}]));
  return role.sourceTargets[source.name] === source.target ? (role.sources[source.name]?.tables ?? {}) : {};
}
