import type { Actor } from "@/lib/access/actor";
import { isGranted } from "@/lib/access/role";
import { functionTools } from "./function-tools";
import type { Tool } from "./tool";

/** The tools that the actor's role is granted. */
export async function toolsFor({ role }: Actor): Promise<Tool[]> {
  if (role.tools.length === 0) return [];
  return [...functionTools().values()].filter(({ name }) => isGranted(role.tools, name));
}
