import { join } from "node:path";
import { systemActor } from "@/lib/access/actor";
import { roleSchema } from "@/lib/access/role";
import { findRole } from "@/lib/access/roles";
import { saveRole } from "@/lib/authoring/save-role";
import { publishSkill } from "@/lib/authoring/skills/publish-skill";
import { config } from "@/lib/config";
import { findPublished } from "@/lib/skills/published-skills";
import { readSkillFolders } from "@/lib/skills/read-folders";
import { hasFilesDatabase, saveBuiltInSource } from "@/lib/sources/files-database";
import { findSource } from "@/lib/sources/registry";
import { alone } from "./alone";
import { type Day, localToday } from "./calendar";
import { fillSchema } from "./fill-schema";
import { isOurs, type Progress, readProgress, writeProgress } from "./progress";
import { demoCollection, findReports, makeReports } from "./reports";
import { demoRoles } from "./roles";
import { demoSkills } from "./skills";
import { demoSources, presentSources } from "./sources";

type Part = { key: string; find(): Promise<unknown>; make(): Promise<unknown> };

/**
 * Makes whatever part of the demo has never been made, and extends its rows to today. What an admin has since changed
 * or removed stays as they left it.
 */
export async function loadDemo(today: Day = localToday()): Promise<void> {
  if (!config().demo || !hasFilesDatabase()) return;
  await alone(async () => {
    const progress = await readProgress();
    if (progress.removed) return;
    for (const part of sourceParts(today)) await makeOnce(part, progress);
    const sources = await presentSources();
    for (const { name } of demoSources.filter(({ name }) => sources.includes(name))) {
      if (await fillSchema(name, today)) await saveBuiltInSource(name, { schemas: [name] }, systemActor);
    }
    if (sources.includes("shop")) await makeOnce(reportsPart(today), progress);
    for (const part of [...roleParts(sources, progress), ...skillParts(sources)]) await makeOnce(part, progress);
  });
}

async function makeOnce({ key, find, make }: Part, progress: Progress): Promise<void> {
  const mark = (state: Progress["parts"][string]): Promise<void> => {
    progress.parts[key] = state;
    return writeProgress(progress);
  };
  const state = progress.parts[key];
  if (state === "made" || state === "taken") return;
  if (await find()) return mark(state === "begun" ? "made" : "taken");
  await mark("begun");
  await make();
  await mark("made");
}

function sourceParts(today: Day): Part[] {
  return demoSources.map(({ name, description }) => ({
    key: `source ${name}`,
    find: () => findSource(name),
    async make() {
      await fillSchema(name, today);
      await saveBuiltInSource(name, { schemas: [name], description }, systemActor);
    },
  }));
}

function reportsPart(today: Day): Part {
  return { key: `collection ${demoCollection}`, find: findReports, make: () => makeReports(today) };
}

/** A role or a skill is made only over the demo's own sources: a real database may have one of their names. */
function roleParts(sources: string[], progress: Progress): Part[] {
  const isOwn = (collection: string): boolean => isOurs(progress, `collection ${collection}`);
  return Object.entries(demoRoles)
    .filter(([, policy]) => Object.keys(policy.sources ?? {}).every((source) => sources.includes(source)))
    .map(([name, policy]) => ({
      key: `role ${name}`,
      find: () => findRole(name),
      make: () =>
        saveRole(name, roleSchema.parse({ ...policy, collections: policy.collections?.filter(isOwn) }), systemActor, 0),
    }));
}

function skillParts(sources: string[]): Part[] {
  return Object.entries(demoSkills)
    .filter(([, source]) => sources.includes(source))
    .map(([name]) => ({
      key: `skill ${name}`,
      find: () => findPublished(name),
      async make() {
        for (const { files } of await readSkillFolders(join(config().home, "skills", name))) {
          await publishSkill({ name, files, note: "The demo's own", baseVersion: 0 }, systemActor);
        }
      },
    }));
}
