import { rankTexts } from "@/lib/search/rank-texts";
import type { Skill } from "@/lib/skills/skill";
import type { Tool } from "@/lib/tools/tool";
import type { Recalled, Specialist } from "../task";
import { clarifiedBy, type Work } from "../work";
import { skillText } from "./choose-skills";

type Means = {
  isAboutTables: boolean;
  isInDocuments: boolean;
  collections: { name: string; description?: string }[];
  tools: Tool[];
};

type Offer = { specialist: Specialist; text: string };

const everyone: Specialist[] = ["sql", "documents", "tools"];
// How well a collection or a tool must fit the question, beside a skill that fits it best.
const closeEnough = 0.6;
const documentWords =
  "document report paper memo policy manual handbook analyst says said according 文档 报告 分析师 手册 政策";

/** Who could answer, going by the descriptions of the loaded skills, the tables, the collections and the tools. */
export async function chooseSpecialists(
  work: Work,
  means: Means,
): Promise<Pick<Recalled, "specialists" | "available">> {
  const { source, history } = work.question;
  const tools = offeredTools(work, means.tools);
  const needs = (what: "tools" | "collections"): boolean =>
    work.loaded.some((skill) => skill.requires[what].length > 0);
  const before = history.at(-1)?.outcome;
  const has = {
    sql: work.openings.some(({ grant }) => grant.tables.size > 0),
    documents: means.collections.length > 0,
    tools: tools.length > 0,
  };
  const available = everyone.filter((specialist) => has[specialist]);
  // The answer to "which warehouse?" names no tool.
  const wasAskedByATool = has.tools && before?.status === "clarify" && before.basis.tools.length > 0;
  if (wasAskedByATool && clarifiedBy(work.question).length > 0) return { available, specialists: ["tools"] };

  const collections = source ? [] : means.collections;
  const [described, namesDocuments] = await Promise.all([
    bestDescribed(work, [...collections.map(offerOf("documents")), ...tools.map(offerOf("tools"))]),
    has.documents && bestDescribed(work, [{ specialist: "documents", text: documentWords }], []),
  ]);
  const couldAnswer = {
    sql: means.isAboutTables,
    documents:
      needs("collections") || means.isInDocuments || [...described, ...(namesDocuments || [])].includes("documents"),
    tools: needs("tools") || wasAskedByATool || described.includes("tools"),
  };
  const specialists = available.filter((specialist) => couldAnswer[specialist]);
  if (specialists.length === 0 && source && has.sql) return { available, specialists: ["sql"] };
  if (specialists.length > 0) return { available, specialists };
  // A follow-up that names nothing goes to whoever answered last.
  const last = available.find((one) =>
    one === "sql" ? before?.results.length : one === "documents" && before?.citations.length,
  );
  return { available, specialists: last ? [last] : available };
}

/** One stray word in common does not make a collection or a tool a rival to a skill that describes the question. */
async function bestDescribed(work: Work, offers: Offer[], skills = work.loaded): Promise<Specialist[]> {
  if (offers.length === 0) return [];
  const { actor, runId, signal } = work.question;
  const taught = skills.map((skill): Offer => ({ specialist: "sql", text: skillText(skill) }));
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
