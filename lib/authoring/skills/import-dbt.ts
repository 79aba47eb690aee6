import type { Actor } from "@/lib/access/actor";
import type { SourceGrant } from "@/lib/access/grant";
import { AppError } from "@/lib/errors";
import { grantFor, grantsFor } from "@/lib/sandbox/grants";
import type { DbtProject } from "@/lib/skills/load/from-dbt";
import { sameFiles } from "@/lib/skills/skill-files";
import { checkSkill } from "./check-skill";
import { type DbtSkill, dbtSkills } from "./dbt-skills";
import { findDraft, saveDraft } from "./drafts";
import { type Ending, orRefused } from "./import-ending";
import { keepEdits } from "./keep-edits";
import { changesBetween } from "./merge-files";
import { openForEditing } from "./reach";
import type { Imported } from "./shapes";

export type DbtOptions = { source?: string; by: "folder" | "tag"; dryRun: boolean };

/** A draft for each folder or tag of a dbt project. Where a skill is there already, people's edits to it stay. */
export async function importDbt(project: DbtProject, options: DbtOptions, actor: Actor): Promise<Imported[]> {
  const grant = await grantOfProject(options.source, actor);
  const skills = dbtSkills(project, grant, options.by);
  if (!skills.some(({ files }) => files)) {
    const [first] = project.tables;
    const hint =
      first && `The manifest was made for tables such as ${first.schema}.${first.name}. Is it that of another target?`;
    throw new AppError("invalid", `None of the manifest's tables is in ${grant.source}.`, hint);
  }
  const results: Imported[] = [];
  for (const skill of skills) {
    const { notes = [], ...ending } = await orRefused(importOne(skill, options.dryRun, actor));
    results.push({ name: skill.name, from: skill.from, ...ending, notes: [...skill.notes, ...notes] });
  }
  return results;
}

async function importOne({ name, files: imported }: DbtSkill, dryRun: boolean, actor: Actor): Promise<Ending> {
  if (!imported) return { outcome: "unchanged", problems: [], changes: [] };
  const published = await openForEditing(name, actor);
  const draft = await findDraft(name, actor);
  const current = draft ?? published;
  const base = draft?.imported ?? published?.imported ?? {};
  const { files, notes } = current ? keepEdits(base, imported, current.files) : { files: imported, notes: [] };
  if (current && sameFiles(current.files, files)) return { outcome: "unchanged", problems: [], changes: [], notes };
  const { problems } = dryRun
    ? await checkSkill(name, files, actor, { quick: true })
    : await saveDraft({ name, files, imported, revision: draft?.revision ?? 0 }, actor);
  return { outcome: "draft", problems, notes, changes: changesBetween(current?.files ?? {}, files) };
}

async function grantOfProject(source: string | undefined, actor: Actor): Promise<SourceGrant> {
  if (source !== undefined) return grantFor(actor, source);
  const grants = await grantsFor(actor);
  if (grants.length === 1 && grants[0]) return grants[0];
  const hint = `Give "source", or --source on the command line: ${grants.map((grant) => grant.source).join(", ")}.`;
  throw new AppError("invalid", "Say which source the dbt project builds its tables in.", hint);
}
