import type { Actor } from "@/lib/access/actor";
import { isGranted } from "@/lib/access/role";
import { functionTools } from "./function-tools";
import { httpTool } from "./http/http-tool";
import { storedHttpTools } from "./http/registry";
import type { Tool } from "./tool";
import { webSearchTool } from "./web-search";

/** The tools that the actor's role is granted. */
export async function toolsFor({ role }: Actor): Promise<Tool[]> {
  if (role.tools.length === 0) return [];
  const [stored, webSearch] = await Promise.all([storedHttpTools(), webSearchTool()]);
  const defined = stored.filter(({ name }) => !functionTools().has(name)).map(httpTool);
  const all = [...functionTools().values(), ...defined, ...(webSearch ? [webSearch] : [])];
  return all.filter(({ name }) => isGranted(role.tools, name));
}
