import { type Actor, systemActor } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import { isGranted } from "@/lib/access/role";
import { grantsFor } from "@/lib/sandbox/grants";
import { singleton } from "@/lib/singleton";
import { storePool } from "@/lib/store/store";
import { fitToSource, servable } from "./fit-to-source";
import { grantsOf } from "./inspect-query";
import { type Published, publishedSkills, skillsStamp } from "./published-skills";
import type { Skill } from "./skill";

const stamps = `
  SELECT ${skillsStamp} AS skills,
    (SELECT coalesce(string_agg(name || ' ' || version, ' ' ORDER BY name), '') FROM sources) AS sources`;

const cache = singleton("serving-skills", () => ({
  latest: undefined as { published: Published[]; sources: string; skills: Skill[] } | undefined,
  fitted: new WeakMap<Skill, { catalogs: string; skill: Promise<Skill> }>(),
}));

/** The published, enabled skills that the actor's role is granted, without the queries that a schema change broke. */
export async function skillsFor({ role }: Actor): Promise<Skill[]> {
  if (role.skills.length === 0) return [];
  return (await servingSkills()).filter(({ name }) => isGranted(role.skills, name));
}

/** One round trip to the store, unless a skill or a catalog has changed. */
export async function servingSkills(): Promise<Skill[]> {
  const [stamp] = (await storePool().query(stamps)).rows;
  const published = await publishedSkills(stamp.skills);
  const { latest } = cache();
  if (latest?.published === published && latest.sources === stamp.sources) return latest.skills;

  const grants = await grantsFor(systemActor);
  const skills: Skill[] = [];
  for (const { skill, enabled } of published) if (enabled) skills.push(await fitted(skill, grants));
  cache().latest = { published, sources: stamp.sources, skills };
  return skills;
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
