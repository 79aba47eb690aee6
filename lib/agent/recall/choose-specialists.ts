import { rankTexts } from "@/lib/search/rank-texts";
import type { Skill } from "@/lib/skills/skill";
import type { Tool } from "@/lib/tools/tool";
import type { Recalled, Specialist } from "../task";
import type { Work } from "../work";

type Means = { isAboutTables: boolean; collections: { name: string; description?: string }[]; tools: Tool[] };

const documentWords =
  "document report paper memo policy manual handbook analyst says said according 文档 报告 分析师 手册 政策";

/** Who could answer, going by the descriptions of the loaded skills, the tables, the collections and the tools. */
export async function chooseSpecialists(
  work: Work,
  means: Means,
): Promise<Pick<Recalled, "specialists" | "available">> {
  const { actor, runId, signal, source, history } = work.question;
  const tools = offeredTools(work, means.tools);
  const isRelated = async (texts: string[]): Promise<boolean> =>
    (await rankTexts(work.text, texts, (text) => text, { actor, runId, signal, limit: 1 })).length > 0;
  const needs = (what: "tools" | "collections"): boolean =>
    work.loaded.some((skill) => skill.requires[what].length > 0);
  const before = history.at(-1)?.outcome;

  const available: Specialist[] = [];
  const specialists: Specialist[] = [];
  const consider = (specialist: Specialist, couldAnswer: boolean): void => {
    available.push(specialist);
    if (couldAnswer) specialists.push(specialist);
  };
  if (work.openings.some(({ grant }) => grant.tables.size > 0)) consider("sql", means.isAboutTables || Boolean(source));
  if (means.collections.length > 0) {
    const described = means.collections.map(({ name, description }) => `${name} ${description ?? ""}`);
    consider("documents", needs("collections") || (await isRelated([documentWords, ...(source ? [] : described)])));
  }
  if (tools.length > 0) {
    // The answer to "which warehouse?" names no tool.
    if (before?.status === "clarify" && before.choices?.includes(work.text) && before.basis.tools.length > 0) {
      return { available: [...available, "tools"], specialists: ["tools"] };
    }
    const wasAsked = before?.status === "clarify" && before.basis.tools.length > 0;
    consider(
      "tools",
      needs("tools") || wasAsked || (await isRelated(tools.map((tool) => `${tool.name} ${tool.description}`))),
    );
  }
  if (specialists.length > 0) return { available, specialists };
  // A follow-up that names nothing goes to whoever answered last.
  const last = available.find((one) =>
    one === "sql" ? before?.results.length : one === "documents" && before?.citations.length,
  );
  return { available, specialists: last ? [last] : available };
}

/** A tool that a skill names is offered only while such a skill is loaded. */
export function offeredTools({ skills, loaded }: Work, granted: Tool[]): Tool[] {
  const isNamedBy = (tool: Tool, some: Skill[]): boolean =>
    some.some(
      ({ requires, actions }) => requires.tools.includes(tool.name) || actions.some((a) => a.tool === tool.name),
    );
  return granted.filter((tool) => isNamedBy(tool, loaded) || !isNamedBy(tool, skills));
}
