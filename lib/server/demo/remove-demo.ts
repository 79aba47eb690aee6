import type { Actor } from "@/lib/access/actor";
import { findRole } from "@/lib/access/roles";
import { audited } from "@/lib/audit/record";
import { deleteRole } from "@/lib/authoring/save-role";
import { setEnabled } from "@/lib/authoring/skills/history";
import { isAppError } from "@/lib/errors";
import { findPublished } from "@/lib/skills/published-skills";
import { hasFilesDatabase } from "@/lib/sources/files-database";
import { deleteSource } from "@/lib/sources/registry";
import { alone } from "./alone";
import { dropSchema } from "./fill-schema";
import { isOurs, type Progress, readProgress, writeProgress } from "./progress";
import { demoCollection, removeReports } from "./reports";
import { demoRoles } from "./roles";
import { demoSkills } from "./skills";
import { demoSources, presentSources } from "./sources";

/** `keptRoles` are the demo's roles that users hold, or that an admin has given other sources. */
export type Removal = { keptRoles: string[] };

/** Takes the demo away for good. Its sources go last, so a removal that was cut short can be asked for again. */
export function removeDemo(actor: Actor): Promise<Removal> {
  return alone(() =>
    audited({ actor, kind: "admin", details: { action: "demo.remove" } }, async () => {
      const progress = { ...(await readProgress()), removed: true };
      await writeProgress(progress);
      await disableSkills(progress, actor);
      if (isOurs(progress, `collection ${demoCollection}`)) await removeReports(actor);
      const keptRoles = await deleteRoles(progress, actor);
      for (const { name } of hasFilesDatabase() ? demoSources : []) await dropSchema(name);
      for (const name of await presentSources()) await deleteSource(name, actor);
      return { keptRoles };
    }),
  );
}

/** A skill is never deleted, since the audit log names its versions. One that now serves another source is left on. */
async function disableSkills(progress: Progress, actor: Actor): Promise<void> {
  for (const [name, source] of Object.entries(demoSkills)) {
    const published = isOurs(progress, `skill ${name}`) ? await findPublished(name) : undefined;
    if (published?.enabled && published.skill.source === source) await setEnabled(name, false, actor);
  }
}

async function deleteRoles(progress: Progress, actor: Actor): Promise<string[]> {
  const kept: string[] = [];
  for (const name of Object.keys(demoRoles)) {
    const role = isOurs(progress, `role ${name}`) ? await findRole(name) : undefined;
    if (!role) continue;
    const isDemoOnly = Object.entries(role.sourceTargets).every(
      ([source, target]) => target === "built-in" && demoSources.some((demo) => demo.name === source),
    );
    if (!isDemoOnly || !(await deleteUnlessHeld(name, actor))) kept.push(name);
  }
  return kept;
}

async function deleteUnlessHeld(name: string, actor: Actor): Promise<boolean> {
  try {
    await deleteRole(name, actor);
    return true;
  } catch (error) {
    if (isAppError(error) && error.code === "conflict") return false;
    throw error;
  }
}
