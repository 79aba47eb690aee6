import { rankTexts } from "@/lib/search/rank-texts";
import { termsOf } from "@/lib/search/terms";
import type { Skill } from "@/lib/skills/skill";
import type { Tool } from "@/lib/tools/tool";
import { webSearchName } from "@/lib/tools/tool-name";
import type { Recalled, Specialist } from "../task";
import { clarifiedBy, type Work } from "../work";
import { skillText } from "./choose-skills";
import type { TableChoice } from "./choose-tables";
import { asksToCompare, asksWhatIsAllowed, asksWhatItSays, documentWordsIn } from "./document-words";
import { countShared, fitOfTables, fitOfTool, fitsPassageBetter } from "./word-fit";

type Means = { choice: TableChoice; collections: { name: string; description?: string }[]; tools: Tool[] };
type Offer = { specialist: Specialist; text: string };
type Routing = Pick<Recalled, "specialists" | "needsBoth">;

const everyone: Specialist[] = ["sql", "documents", "tools"];
// How well a collection or a tool must fit the question, beside a skill that fits it best.
const closeEnough = 0.6;
// "The web" and "online" are also where orders come from.
const asksToSearchTheWeb =
  /\b(?:search|check|look(?: \w+){0,5} up) (?:on )?(?:the (?:web|internet)|online)(?: (?:for|about)\b|\s*(?:[:,.?]|$))|(?:上网|网上|联网)(?:搜|查一?[下查找])/i;

/** Who could answer, the likeliest first. Where one clearly fits best, only that one. */
export async function chooseSpecialists(work: Work, means: Means): Promise<Routing & Pick<Recalled, "available">> {
  const { source, history } = work.question;
  const tools = offeredTools(work, means.tools);
  const before = history.at(-1)?.outcome;
  const has = {
    sql: work.openings.some(({ grant }) => grant.tables.size > 0),
    documents: means.collections.length > 0,
    tools: tools.length > 0,
  };
  const available = everyone.filter((specialist) => has[specialist]);
  if (available.length < 2) return { available, specialists: available };
  // The answer to "which warehouse?" names no tool.
  const wasAskedByATool = has.tools && before?.status === "clarify" && before.basis.tools.length > 0;
  if (wasAskedByATool && clarifiedBy(work.question).length > 0) return { available, specialists: ["tools"] };
  if (tools.some((tool) => isCalledFor(tool, work.text))) return { available, specialists: ["tools"] };

  const { needsBoth, specialists: fitting } = await byFit(work, { ...means, tools });
  const specialists = [...new Set(wasAskedByATool ? [...fitting, "tools" as const] : fitting)].filter(
    (one) => has[one],
  );
  if (specialists.length > 0) return { available, specialists, needsBoth: needsBoth && has.sql };
  if (source && has.sql) return { available, specialists: ["sql"] };
  // A follow-up that names nothing goes to whoever answered last.
  const last = available.find((one) =>
    one === "sql" ? before?.results.length : one === "documents" && before?.citations.length,
  );
  return { available, specialists: last ? [last] : available };
}

/** A skill's button names its tool in brackets, whatever its label says. */
export function isCalledFor({ name }: Tool, question: string): boolean {
  return question.endsWith(`(${name})`) || (name === webSearchName && asksToSearchTheWeb.test(question));
}

/** Words in common decide first. Where they leave it open, the descriptions' meaning does. */
async function byFit(work: Work, { choice, collections, tools }: Means): Promise<Routing> {
  const { text, question, loaded } = work;
  const fit = fitOfTables(work, choice);
  const ofTables = fit.inTables.length;
  const ofTools = Math.max(0, ...tools.map((tool) => fitOfTool(tool, fit, text)));
  // An insurer's "policy" is a row.
  const isOfATable = (word: string): boolean => termsOf(word).every((term) => fit.inTables.includes(term));
  if (collections.length > 0 && !documentWordsIn(text).every(isOfATable)) {
    const isOfData = ofTables > 0 || choice.isRelated;
    if (isOfData && asksToCompare(text)) return { specialists: ["sql", "documents"], needsBoth: true };
    const rivals: Specialist[] = ofTools > Math.max(1, ofTables) ? ["tools"] : [];
    return {
      specialists: ["documents", ...rivals, ...(ofTables > 0 && !asksWhatItSays(text) ? (["sql"] as const) : [])],
    };
  }

  const searched = question.source ? [] : collections;
  const offers = [...searched.map(offerOf("documents")), ...tools.map(offerOf("tools"))];
  const ofCollections = Math.max(0, ...searched.map(offerOf("documents")).map((offer) => countShared(fit, offer.text)));
  const isInAPassage = searched.length > 0 && (await fitsPassageBetter(work, fit));
  const isInDocuments = isInAPassage || ofCollections > ofTables || (searched.length > 0 && asksWhatIsAllowed(text));
  const taught = (["documents", "tools"] as const).filter((one) =>
    loaded.some(({ requires }) => requires[one === "tools" ? "tools" : "collections"].length > 0),
  );
  if (ofTools > Math.max(1, ofTables, ofCollections))
    return { specialists: isInAPassage ? ["tools", "documents"] : ["tools"] };
  // A tool looks one thing up, so it draws level with the tables only where the question gives it a figure or a code.
  const outfitsTools = ofTables > ofTools || (ofTables > 1 && !/\d/.test(text));
  const isPlainlyOfTables = outfitsTools && !isInDocuments && taught.length === 0;
  if (isPlainlyOfTables) return { specialists: ["sql"] };

  const described = await bestDescribed(work, offers);
  const isInTheRunning = (one: Specialist): boolean =>
    one === "sql" ? choice.isRelated : ofTables === 0 || (one === "tools" ? ofTools >= ofTables : isInDocuments);
  const documents: Specialist[] = isInDocuments ? ["documents"] : [];
  const likeliest = ofTools > ofTables && !isInDocuments ? ["tools" as const] : documents;
  return { specialists: [...likeliest, ...[...described, "sql" as const].filter(isInTheRunning), ...taught] };
}

/** One stray word in common does not make a collection or a tool a rival to a skill that describes the question. */
async function bestDescribed(work: Work, offers: Offer[]): Promise<Specialist[]> {
  if (offers.length === 0) return [];
  const { actor, runId, signal } = work.question;
  const taught = work.loaded
    .filter(({ requires }) => requires.tools.length + requires.collections.length === 0)
    .map((skill): Offer => ({ specialist: "sql", text: skillText(skill) }));
  const all = [...offers, ...taught];
  const ranked = await rankTexts(work.text, all, ({ text }) => text, { actor, runId, signal, limit: all.length });
  const bar = closeEnough * (ranked.find(({ item }) => item.specialist === "sql")?.score ?? 0);
  return ranked.filter(({ score }) => score >= bar).map(({ item }) => item.specialist);
}

function offerOf(specialist: Specialist): (offered: { name: string; description?: string }) => Offer {
  return ({ name, description = "" }) => ({ specialist, text: `${name} ${description}` });
}

/** A tool that a skill names is offered only while such a skill is loaded. */
export function offeredTools({ skills, loaded }: Work, granted: Tool[]): Tool[] {
  const isNamedBy = (tool: Tool, some: Skill[]): boolean =>
    some.some(
      ({ requires, actions }) => requires.tools.includes(tool.name) || actions.some((a) => a.tool === tool.name),
    );
  return granted.filter((tool) => isNamedBy(tool, loaded) || !isNamedBy(tool, skills));
}
