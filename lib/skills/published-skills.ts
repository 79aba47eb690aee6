import { singleton } from "@/lib/singleton";
import { installationId, store, storePool } from "@/lib/store/store";
import { type ParsedSkill, parseSkill } from "./parse-skill";
import type { SkillFiles } from "./skill";

/** All that a version names outside itself. It decides which editors may open it. */
export type Footprint = {
  source?: string;
  tables: Record<string, string[]>;
  skills: string[];
  tools: string[];
  collections: string[];
};

type Version = ParsedSkill & { files: SkillFiles; imported?: SkillFiles; footprint: Footprint; publishedAt: string };
export type Published = Version & { enabled: boolean };

type Snapshot = { stamp: string; skills: Promise<Published[]> };

const cache = singleton("published-skills", () => ({
  latest: undefined as Snapshot | undefined,
  versions: new Map<string, Version>(),
}));

/** SQL for a value that differs after any change to a published skill. */
export const skillsStamp = "(SELECT coalesce(sum(changes), 0)::text FROM skills)";

/** The latest version of every skill, disabled ones too, by name. Pass the stamp if it has just been read. */
export async function publishedSkills(knownStamp?: string): Promise<Published[]> {
  const stamp = `${installationId()} ${knownStamp ?? (await storePool().query(`SELECT ${skillsStamp} AS s`)).rows[0].s}`;
  const { latest } = cache();
  if (latest?.stamp === stamp) return latest.skills;
  const snapshot = { stamp, skills: load() };
  cache().latest = snapshot;
  snapshot.skills.catch(() => {
    if (cache().latest === snapshot) cache().latest = undefined;
  });
  return snapshot.skills;
}

export async function findPublished(name: string): Promise<Published | undefined> {
  return (await publishedSkills()).find(({ skill }) => skill.name === name);
}

async function load(): Promise<Published[]> {
  const keyOf = (row: { name: string; version: number }): string => `${installationId()} ${row.name} ${row.version}`;
  const heads = await store().publishedSkill.findMany({ orderBy: { name: "asc" } });
  const known = new Map(cache().versions);
  const missing = heads.filter((head) => !known.has(keyOf(head)));
  const { rows } = await storePool().query(
    `SELECT name, version, files, footprint, imported, "createdAt" FROM skill_versions
     WHERE (name, version) IN (SELECT * FROM unnest($1::text[], $2::int[]))`,
    [missing.map(({ name }) => name), missing.map(({ version }) => version)],
  );
  for (const { name, version, files, footprint, imported, createdAt } of rows) {
    const { parsed } = parseSkill(name, files, version);
    const publishedAt = new Date(createdAt).toISOString();
    if (parsed)
      known.set(keyOf({ name, version }), {
        ...parsed,
        files,
        footprint,
        imported: imported ?? undefined,
        publishedAt,
      });
  }

  const current = new Map<string, Version>();
  const skills: Published[] = [];
  for (const head of heads) {
    const version = known.get(keyOf(head));
    if (!version) continue;
    current.set(keyOf(head), version);
    skills.push({ ...version, enabled: head.enabled });
  }
  cache().versions = current;
  return skills;
}
