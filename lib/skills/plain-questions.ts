import type { SourceGrant } from "@/lib/access/grant";
import { homeOf } from "./inspect-query";
import type { Skill } from "./skill";

/** One verified query, in each of its wordings. */
export type PlainQuestion = { skill: string; source: string; questions: string[] };

/** The verified queries without parameters that the grants allow. */
export async function plainQuestions(asker: { grants: SourceGrant[]; skills: Skill[] }): Promise<PlainQuestion[]> {
  const found: PlainQuestion[] = [];
  for (const skill of asker.skills) {
    for (const query of skill.queries) {
      const grant = Object.keys(query.parameters).length === 0 && (await homeOf(skill, query, asker.grants));
      if (grant) found.push({ skill: skill.name, source: grant.source, questions: query.questions });
    }
  }
  return found;
}
