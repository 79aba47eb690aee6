import type { Actor } from "@/lib/access/actor";
import { grantsFor } from "@/lib/sandbox/grants";
import { type Fit, fitToSource, type Misfit } from "@/lib/skills/fit-to-source";
import { type ParsedSkill, parseSkill } from "@/lib/skills/parse-skill";
import { errorsIn } from "@/lib/skills/problems";
import { type Footprint, publishedSkills } from "@/lib/skills/published-skills";
import type { Problem, Skill, SkillFiles } from "@/lib/skills/skill";
import { reachOf } from "./reach";
import { availableTo, circleMisfits, requirementMisfits } from "./requirements";
import { tryQueries } from "./try-queries";
import { rivalMisfits, wordingMisfits } from "./wording-misfits";

/** `read` is there if the files could be read, whatever else is wrong with them. */
export type Checked = { problems: Problem[]; read?: ParsedSkill & { fit: Fit } };

type Options = {
  /** Leaves out the checker and the database. */
  quick?: boolean;
  /** Skills that are about to be published with it, which it may require. */
  alongside?: string[];
};

/** Checks all that a skill names against what the editor may see, so that nothing else can be learnt from the reply. */
export async function checkSkill(
  name: string,
  files: SkillFiles,
  actor: Actor,
  options: Options = {},
): Promise<Checked> {
  const { quick, alongside = [] } = options;
  const { parsed, problems: unreadable } = parseSkill(name, files);
  if (!parsed) return { problems: unreadable };
  const { skill } = parsed;

  const [grants, available, published, reaches] = await Promise.all([
    grantsFor(actor),
    availableTo(actor),
    publishedSkills(),
    reachOf(actor),
  ]);
  const fit = await fitToSource(skill, grants);
  const known = new Set(available.skills);
  const requiredBy = new Map(published.map((other) => [other.skill.name, other.skill.requires.skills]));
  // Following a skill that the editor may not know of would show that it exists.
  const required = skill.requires.skills.map((other) => (known.has(other) || other === name ? other : ""));
  const rivals = published
    .filter(({ enabled, footprint }) => enabled && reaches(footprint))
    .map((other) => other.skill)
    .filter((other) => other.name !== name && known.has(other.name));

  const errors = [
    ...wordingMisfits(skill),
    ...fit.misfits,
    ...requirementMisfits(skill, { ...available, skills: [...available.skills, ...alongside] }),
    ...circleMisfits(name, required, requiredBy),
  ];
  const doubts = rivalMisfits(skill, rivals);
  const problems = [...problemsOf(parsed, errors), ...problemsOf(parsed, doubts, "warning")];
  if (!quick && fit.grant && errorsIn(problems).length === 0) {
    problems.push(...(await tryQueries(parsed, fit.grant, actor)));
  }
  return { problems: problems.sort((a, b) => a.line - b.line), read: { ...parsed, fit } };
}

export function problemsOf(parsed: ParsedSkill, misfits: Misfit[], severity: Problem["severity"] = "error"): Problem[] {
  return misfits.map(({ path, message }) => ({ file: "skill.yaml", line: parsed.lineOf(path), severity, message }));
}

export function footprintOf({ requires, actions }: Skill, { grant, tables }: Fit): Footprint {
  const tools = [...requires.tools, ...actions.flatMap(({ tool }) => tool ?? [])];
  return { ...requires, tools, source: grant?.source, tables };
}
