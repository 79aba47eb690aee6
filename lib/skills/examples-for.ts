import type { SourceGrant } from "@/lib/access/grant";
import type { Asker } from "@/lib/models/embeddings/embedder";
import { rankTexts } from "@/lib/search/rank-texts";
import { bindValues, grantsOf, homeOf, standInsFor } from "./inspect-query";
import type { Skill, VerifiedQuery } from "./skill";
import { fillWording } from "./wording";

export type Example = { skill: string; source: string; question: string; sql: string };

type Request = Asker & { grants: SourceGrant[]; skills: Skill[]; question: string; limit: number };

/** What stands for a text parameter in an example's SQL. */
export const blank = /'<\w+>'/;

// Of those ranked, some are one query in another language, and some the asker may not run.
const rankedPerExample = 20;

/** The nearest verified queries that the grants allow. A parameter has the same stand-in in question and SQL. */
export async function examplesFor({ grants, skills, question, limit, ...asker }: Request): Promise<Example[]> {
  const wordings = skills
    .filter((skill) => grantsOf(skill, grants).length > 0)
    .flatMap((skill) => skill.queries.flatMap((query) => query.questions.map((text) => ({ skill, query, text }))));
  if (wordings.length === 0) return [];
  const ranked = await rankTexts(question, wordings, ({ text }) => text, { ...asker, limit: limit * rankedPerExample });

  const examples: Example[] = [];
  const seen = new Set<VerifiedQuery>();
  for (const { item } of ranked) {
    if (examples.length >= limit) break;
    const { skill, query, text } = item;
    const grant = seen.has(query) ? undefined : await homeOf(skill, query, grants);
    seen.add(query);
    if (!grant) continue;
    const standIns = standInsFor(query.parameters);
    const sql = await bindValues(query, standIns, grant);
    examples.push({ skill: skill.name, source: grant.source, question: fillWording(text, standIns), sql });
  }
  return examples;
}
