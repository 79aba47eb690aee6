import { rankTexts } from "@/lib/search/rank-texts";
import type { Skill } from "@/lib/skills/skill";
import { clarifiedBy, type Work } from "../work";

const mostListed = 8;
const mostChosen = 3;
// How well a further skill must fit, beside the best. One of another source may give the same words another meaning.
const closeEnough = { sameSource: 0.6, otherSource: 0.9 };

const texts = new WeakMap<Skill, string>();

/** The skills to load, and those to name in the prompt: all of a few, the nearest of many. */
export async function chooseSkills(work: Work): Promise<{ chosen: Skill[]; listed: string[] }> {
  const { actor, runId, signal, history, confirmed } = work.question;
  const ranked = await rankTexts(work.text, work.skills, skillText, { actor, runId, signal, limit: mostListed });
  const [best] = ranked;
  const fits = ({ item, score }: (typeof ranked)[number]): boolean => {
    const isElsewhere = item.source && best?.item.source && item.source !== best.item.source;
    return score >= (best?.score ?? 0) * (isElsewhere ? closeEnough.otherSource : closeEnough.sameSource);
  };
  const fitting = ranked.filter(fits).slice(0, mostChosen);
  const before = (confirmed ?? history.at(-1)?.outcome)?.skills.map(({ name }) => name) ?? [];
  // A follow-up that names no subject stays with the skills of the turn before.
  const staysOn = confirmed || ranked.length === 0 || (before.length > 0 && clarifiedBy(work.question).length > 0);
  const earlier = work.skills.filter(({ name }) => before.includes(name));
  // So does one whose words fit them too, if less well than another: "And by category?"
  const stillFitting = earlier.filter((skill) => ranked.some(({ item }) => item === skill));
  const chosen = staysOn
    ? earlier
    : [...new Set([...stillFitting, ...fitting.map(({ item }) => item)])].slice(0, mostChosen);
  const nearestFirst =
    work.skills.length > mostListed ? [...ranked.map(({ item }) => item), ...work.skills] : work.skills;
  return {
    chosen: work.loaded.length > 0 ? [] : chosen,
    listed: [...new Set(nearestFirst.map(({ name }) => name))].slice(0, mostListed),
  };
}

export function skillText(skill: Skill): string {
  const synonyms = (): string[] =>
    Object.values(skill.tables).flatMap((table) => [
      ...table.synonyms,
      ...Object.values(table.columns).flatMap((column) => column.synonyms),
    ]);
  const text = texts.get(skill) ?? [skill.name, skill.description, ...skill.tags, ...synonyms()].join(" ");
  texts.set(skill, text);
  return text;
}
