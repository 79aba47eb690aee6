import { offeredTools } from "../recall/choose-specialists";
import { isSmall } from "../recall/choose-tables";
import type { Task } from "../task";
import type { AgentTool } from "./agent-tool";
import { calculate } from "./calculate";
import { describeTableTool, findValues, listTables, searchTables } from "./catalog-tools";
import { askUser, decline } from "./closing-tools";
import { grantedTool } from "./granted-tool";
import { loadSkill } from "./load-skill";
import { runSql } from "./run-sql";
import { searchDocuments } from "./search-documents";

const browsing: AgentTool[] = [searchTables, describeTableTool, listTables];

/** The tools that a specialist may call. */
export function toolboxOf({ work, recalled, specialist }: Task): AgentTool[] {
  const own: Record<Task["specialist"], () => AgentTool[]> = {
    sql: () => [runSql, findValues, ...browsing],
    documents: () => [searchDocuments],
    tools: () => offeredTools(work, recalled.tools).map(grantedTool),
  };
  return [...own[specialist](), loadSkill, calculate, askUser, decline];
}

/** Those of them that are worth their tokens: there is nothing to browse where the prompt holds every table. */
export function offeredToModel(task: Task): AgentTool[] {
  const { work, recalled } = task;
  const isAllShown = work.openings.length === 1 && isSmall(work.openings) && (work.model?.contextTokens ?? 0) > 8000;
  const isNeedless = (tool: AgentTool): boolean =>
    (browsing.includes(tool) && isAllShown) || (tool === loadSkill && recalled.listed.length === 0);
  return toolboxOf(task).filter((tool) => !isNeedless(tool));
}
