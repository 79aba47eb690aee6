import { LRUCache } from "lru-cache";
import { type Actor, can, systemActor } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import { isGranted } from "@/lib/access/role";
import { grantsFor } from "@/lib/sandbox/grants";
import { singleton } from "@/lib/singleton";
import { prepared } from "@/lib/store/prepared";
import { storePool } from "@/lib/store/store";
import { fitToSource, servable } from "./fit-to-source";
import { grantsOf } from "./inspect-query";
import { type Footprint, type Published, publishedSkills, skillsStamp } from "./published-skills";
import type { Skill } from "./skill";
import { readerOf } from "./withheld/reader-of";

/** What serves while no skill and no catalog changes. */
type Serving = {
  published: Published[];
  sources: string;
  skills: { skill: Skill; footprint: Footprint }[];
  byAccess: LRUCache<string, Promise<Skill[]>>;
};

const stamps = prepared(`
  SELECT ${skillsStamp} AS skills,
    (SELECT coalesce(string_agg(name || ' ' || version, ' ' ORDER BY name), '') FROM sources) AS sources`);

// Which values an asker may see changes with the rows, of which no stamp tells.
const accessLimits = { max: 500, ttl: 10 * 60_000 };

const cache = singleton("serving-skills", () => ({
  latest: undefined as Serving | undefined,
  fitted: new WeakMap<Skill, { catalogs: string; skill: Promise<Skill> }>(),
}));

/**
 * The published, enabled skills that the actor's role is granted, without the queries that a schema change broke and
 * the text that the actor may not read. One round trip to the store, unless a skill, a catalog or their access is new.
 */
export async function skillsFor(actor: Actor): Promise<Skill[]> {
  const { role, attributes } = actor;
  if (role.skills.length === 0) return [];
  const { skills, byAccess } = await serving();
  const key = JSON.stringify([role.name, role.version, role.savedAt, attributes, can(actor, "upload") && actor.id]);
  const known = byAccess.get(key);
  if (known) return known;
  const reading = readAll(skills, actor);
  byAccess.set(key, reading);
  reading.catch(() => byAccess.delete(key));
  return reading;
}

async function readAll(skills: Serving["skills"], actor: Actor): Promise<Skill[]> {
  const read = await readerOf(actor);
  const readable: Skill[] = [];
  for (const { skill, footprint } of skills) {
    const own = isGranted(actor.role.skills, skill.name) && (await read(skill, footprint));
    if (own) readable.push(own);
  }
  return readable;
}

async function serving(): Promise<Serving> {
  const [stamp] = (await storePool().query(stamps)).rows;
  const published = await publishedSkills(stamp.skills);
  const { latest } = cache();
  if (latest?.published === published && latest.sources === stamp.sources) return latest;

  const grants = await grantsFor(systemActor);
  const current: Serving = { published, sources: stamp.sources, skills: [], byAccess: new LRUCache(accessLimits) };
  for (const { skill, footprint, enabled } of published) {
    if (enabled) current.skills.push({ skill: await fitted(skill, grants), footprint });
  }
  cache().latest = current;
  return current;
}

function fitted(skill: Skill, grants: SourceGrant[]): Promise<Skill> {
  const catalogs = grantsOf(skill, grants)
    .map(({ hash }) => hash)
    .join();
  let entry = cache().fitted.get(skill);
  if (entry?.catalogs !== catalogs) {
    entry = { catalogs, skill: fitToSource(skill, grants).then((fit) => servable(skill, fit)) };
    cache().fitted.set(skill, entry);
  }
  return entry.skill;
}
