import { systemActor } from "@/lib/access/actor";
import { toolsFor } from "./tools-for";

/** The agent's own tools. Every asker has them, and no other tool may take their names. */
export const builtInToolNames = [
  ...["run_sql", "list_tables", "search_tables", "describe_table", "find_values"],
  ...["load_skill", "search_documents", "calculate", "ask_user", "decline"],
];

/** Every tool that a skill may name. */
export async function toolNames(): Promise<string[]> {
  return [...builtInToolNames, ...(await toolsFor(systemActor)).map(({ name }) => name)];
}
