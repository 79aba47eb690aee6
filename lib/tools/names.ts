import { systemActor } from "@/lib/access/actor";
import { builtInToolNames, webSearchName } from "./tool-name";
import { toolsFor } from "./tools-for";

/** Every tool that a skill may name. Web search is one even before it has a key. */
export async function toolNames(): Promise<string[]> {
  const others = (await toolsFor(systemActor)).map(({ name }) => name);
  return [...new Set([...builtInToolNames, webSearchName, ...others])];
}
