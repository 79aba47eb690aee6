import { isAppError } from "@/lib/errors";
import { chosenOpenings } from "@/lib/files/chosen-openings";
import { matchVerified } from "@/lib/skills/match-verified";
import type { Skill } from "@/lib/skills/skill";
import { skillsFor } from "@/lib/skills/skills-for";
import { answerOfCatalog } from "../catalog-question";
import { loadSkills } from "../load-skills";
import { runChecked, vetChecked } from "../run-checked";
import type { Ending } from "../task";
import { wordsIn } from "../words";
import type { Work } from "../work";

/** Settles what the asker may use, and answers with no model a verified question or one about the catalog. */
export async function verified(work: Work): Promise<Ending | undefined> {
  const refusal = await takeStock(work);
  return refusal ?? (await answerVerified(work)) ?? (work.question.confirmed ? undefined : answerOfCatalog(work));
}

async function takeStock(work: Work): Promise<Ending | undefined> {
  const { actor, source, draftSkills = [] } = work.question;
  const words = wordsIn(work.language);
  const [openings, published] = await Promise.all([chosenOpenings(actor, source), skillsFor(actor)]);
  work.openings = openings;
  if (source && work.openings.length === 0)
    return { kind: "declined", text: words.noSuchSource(source), isOwnWords: true };

  const isInReach = (skill: Skill): boolean =>
    !skill.source || work.openings.some((o) => o.source.name === skill.source);
  const others = published.filter(({ name }) => !draftSkills.some((draft) => draft.name === name));
  work.skills = [...draftSkills, ...others.filter(isInReach)];

  const [pins = ""] = /^(\s*\/[a-z\d-]+(?=\s|$))*/.exec(work.text) ?? [];
  const names: string[] = pins.match(/[a-z\d-]+/g) ?? [];
  const unknown = names.find((name) => !work.skills.some((skill) => skill.name === name));
  if (unknown) return { kind: "declined", text: words.noSuchSkill(unknown), isOwnWords: true };
  work.text = work.text.slice(pins.length).trim() || work.text;
  await loadSkills(work, [...draftSkills, ...work.skills.filter(({ name }) => names.includes(name))], "pin");
  return undefined;
}

async function answerVerified(work: Work): Promise<Ending | undefined> {
  const { actor, source, history, confirmed } = work.question;
  const [stored] = confirmed?.pending ?? [];
  if (confirmed) {
    if (!stored?.verified) return undefined;
    work.loaded = work.skills.filter((skill) => confirmed.skills.some(({ name }) => name === skill.name));
    await runChecked(work, { source: String(stored.input.source), sql: String(stored.input.sql), verified: true });
    return { kind: "evidence" };
  }
  const match = await matchVerified({
    actor,
    source,
    grants: work.openings.map((opening) => opening.grant),
    skills: work.loaded.length > 0 ? work.loaded : work.skills,
    question: work.text,
    isFollowUp: history.length > 0,
    earlierSql: history.at(-1)?.outcome.results.map((result) => result.sql),
  });
  if (!match) return undefined;

  const attempt = { source: match.source, sql: match.sql, verified: true };
  try {
    await (actor.role.confirmSql ? vetChecked(work, attempt) : runChecked(work, attempt));
  } catch (error) {
    // The model may still find another way.
    if (isAppError(error) && error.code === "refused") return undefined;
    // The failure counts against the skill.
    work.loaded = [...new Set([...work.loaded, match.skill])];
    throw error;
  }
  if (Object.keys(match.written).length > 0) {
    const pins = work.loaded.map(({ name }) => `/${name} `).join("");
    work.template = { wording: pins + match.wording, values: match.written };
  }
  if (!work.loaded.includes(match.skill)) work.loaded.push(match.skill);
  if (!actor.role.confirmSql) return { kind: "evidence" };
  return {
    kind: "confirm",
    pending: [{ tool: "run_sql", input: { source: match.source, sql: match.sql }, verified: true }],
  };
}
