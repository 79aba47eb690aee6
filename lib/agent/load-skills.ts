import { record } from "@/lib/audit/record";
import type { Skill } from "@/lib/skills/skill";
import { withRequired } from "@/lib/skills/with-required";
import { asStep, type Work } from "./work";

/** Loads skills with those that they require, each on record before a prompt can hold it. Gives the new ones. */
export async function loadSkills(work: Work, chosen: Skill[], by: "recall" | "pin" | "model"): Promise<Skill[]> {
  const { actor, runId } = work.question;
  const added = withRequired(chosen, work.skills).filter((skill) => !work.loaded.includes(skill));
  work.loaded.push(...added);
  await Promise.all(
    added.map(({ name, version }) =>
      asStep(work, { kind: "skill", subject: name }, () =>
        record({ actor, runId, kind: "skill", details: { skill: name, version, by } }),
      ),
    ),
  );
  return added;
}
