import { randomUUID } from "node:crypto";
import type { Actor } from "@/lib/access/actor";
import { openingsFor } from "@/lib/sandbox/grants";
import { skillsFor } from "@/lib/skills/skills-for";
import { type Recalled, startTask } from "./task";
import type { AgentTool } from "./tools/agent-tool";
import { startWork } from "./work";

/** Lends one of the agent's tools to another agent, whose model counts as remote. */
export async function lookUp<Input>(
  tool: AgentTool<Input>,
  input: Input,
  actor: Actor,
  signal: AbortSignal,
): Promise<string> {
  const work = startWork({ actor, signal, runId: randomUUID(), text: "", history: [], report: () => {} });
  [work.openings, work.skills] = await Promise.all([openingsFor(actor), skillsFor(actor)]);
  const listed = work.skills.slice(0, 20).map(({ name }) => name);
  const recalled: Recalled = {
    specialists: [],
    available: [],
    listed,
    tables: [],
    isRelated: false,
    values: [],
    examples: [],
    tools: [],
  };
  return (await tool.run(input, startTask(work, recalled, "sql", ""))).text;
}
