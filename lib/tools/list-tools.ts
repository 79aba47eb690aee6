import { functionTools } from "./function-tools";
import type { HttpDefinition } from "./http/definition";
import { storedHttpTools } from "./http/registry";
import { builtInToolNames, webSearchName } from "./tool-name";
import { webSearchTool } from "./web-search";

export type ToolListing =
  | ({ kind: "http"; name: string } & HttpDefinition)
  | { kind: "function" | "web-search"; name: string; description: string; changes: boolean };

/** Every tool that a role can be granted, without its secrets. */
export async function listTools(): Promise<ToolListing[]> {
  const [stored, webSearch] = await Promise.all([storedHttpTools(), webSearchTool()]);
  const fixed = [...functionTools().values(), ...(webSearch ? [webSearch] : [])];
  return [
    ...stored.map(({ name, definition }): ToolListing => ({ kind: "http", name, ...definition })),
    ...fixed.map(({ name, description, changes }): ToolListing => {
      return { kind: name === webSearch?.name ? "web-search" : "function", name, description, changes };
    }),
  ];
}

/** Every tool that a skill may name. Web search is one even before it has a key. */
export async function toolNames(): Promise<string[]> {
  const others = (await listTools()).map(({ name }) => name);
  return [...new Set([...builtInToolNames, webSearchName, ...others])];
}
