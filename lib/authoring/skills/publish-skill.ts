import type { Actor } from "@/lib/access/actor";
import { errorsIn, problemsError } from "@/lib/skills/problems";
import type { SkillFiles } from "@/lib/skills/skill";
import { checkedFiles, sameFiles } from "@/lib/skills/skill-files";
import { checkSkill, footprintOf } from "./check-skill";
import { openForEditing } from "./reach";
import { readersOf } from "./readers-of";
import type { Publication } from "./shapes";
import { overtaken, writeVersion } from "./write-version";

export type Submission = {
  name: string;
  files: SkillFiles;
  note?: string;
  /** The version that the files were made from. If another has been published since, they are refused. */
  baseVersion?: number;
  imported?: SkillFiles;
};

/** Checks a skill and makes it the version that serves. The same files again make no new version. */
export async function publishSkill(submission: Submission, actor: Actor): Promise<Publication> {
  const { name, note, baseVersion } = submission;
  const files = checkedFiles(submission.files);
  const current = await openForEditing(name, actor);
  const after = current?.skill.version ?? 0;
  const changed = !current || !sameFiles(current.files, files);
  if (changed && (baseVersion ?? after) !== after) throw overtaken(name, after);

  const { read, problems } = await checkSkill(name, files, actor, { quick: !changed });
  if (!read || errorsIn(problems).length > 0) {
    throw problemsError(problems, current && `Version ${after} stays as it is.`);
  }
  const imported = submission.imported ?? current?.imported;
  const footprint = footprintOf(read.skill, read.fit);
  const version = changed
    ? await writeVersion({ name, files, footprint, imported, note, after }, "publish", actor)
    : after;
  return {
    name,
    description: read.skill.description,
    version,
    changed,
    enabled: current?.enabled ?? true,
    roles: await readersOf(name),
    problems,
  };
}
