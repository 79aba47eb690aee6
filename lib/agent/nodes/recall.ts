import { config } from "@/lib/config";
import { collectionsFor } from "@/lib/documents/collections";
import { type ActiveModel, activeModel } from "@/lib/models/active-model";
import { blank, type Example, examplesFor } from "@/lib/skills/examples-for";
import { toolsFor } from "@/lib/tools/tools-for";
import { loadSkills } from "../load-skills";
import { chooseSkills } from "../recall/choose-skills";
import { chooseSpecialists } from "../recall/choose-specialists";
import { chooseTables } from "../recall/choose-tables";
import { periodsIn } from "../recall/periods";
import type { State, Update } from "../state";
import type { Ending, Recalled } from "../task";
import { wordsIn } from "../words";
import { asStep, clarifiedBy, type Work } from "../work";

const mostExamples = 3;

/** Finds what the question needs with no model: skills, tables, stored values, examples, and who could answer. */
export async function recall({ work }: State): Promise<Update> {
  const model = await activeModel(work.question.actor.role.name);
  if (model.state !== "ready") return { ending: withoutModel(model, work) };
  work.model = { ...model };
  work.text = [...clarifiedBy(work.question).map(({ question }) => question), work.text].join("\n");
  work.periods = periodsIn(work.text, work.today, config().fiscalYearStart);
  const recalled = await asStep(work, { kind: "recall" }, () => gather(work));
  if (recalled.available.length > 0) return { recalled };
  return { ending: { kind: "declined", text: wordsIn(work.language).nothingGranted, isOwnWords: true } };
}

async function gather(work: Work): Promise<Recalled> {
  const { actor, runId, signal } = work.question;
  const [{ chosen, listed }, collections, tools] = await Promise.all([
    chooseSkills(work),
    collectionsFor(actor),
    toolsFor(actor),
  ]);
  await loadSkills(work, chosen, "recall");
  const grants = work.openings.map((opening) => opening.grant);
  const [choice, examples] = await Promise.all([
    chooseTables(work),
    examplesFor({ actor, runId, signal, grants, skills: work.skills, question: work.text, limit: mostExamples }),
  ]);
  const { tables, values } = choice;
  const specialists = await chooseSpecialists(work, { choice, collections, tools });
  const isOfShownSource = ({ source }: { source: string }): boolean => tables.some((place) => place.source === source);
  // With no value of its own to fill a blank with, a small model makes one up.
  const isOfUse = ({ sql }: Example, rank: number): boolean => rank === 0 || values.length > 0 || !blank.test(sql);
  return { ...specialists, ...choice, listed, examples: examples.filter(isOfShownSource).filter(isOfUse), tools };
}

function withoutModel(model: ActiveModel, { language }: Work): Ending {
  const words = wordsIn(language);
  if (model.state === "failed") return { kind: "failed", text: words.modelBroken(model.reason), needsModel: true };
  return { kind: "failed", text: model.state === "none" ? words.needsModel : words.modelDownloading, needsModel: true };
}
