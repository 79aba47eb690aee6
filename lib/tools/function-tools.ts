import { AppError } from "@/lib/errors";
import { logFault } from "@/lib/log";
import { singleton } from "@/lib/singleton";
import type { ToolDefinition } from "./define-tool";
import { guardedTool } from "./guarded-tool";
import type { Tool } from "./tool";

export const functionTools = singleton("function-tools", () => new Map<string, Tool>());

export function registerFunctionTool(definition: ToolDefinition): void {
  const { name, description, schema, changes = false, returnDirect = false } = definition;
  const facts = { name, description, schema, changes, returnDirect, outside: false };
  const tool = guardedTool(facts, async (input, { email, role, attributes }, signal) => {
    try {
      const value = await definition.run(input, { user: { email, role: role.name, attributes }, signal });
      return { text: typeof value === "string" ? value : JSON.stringify(value ?? null) };
    } catch (error) {
      // The operator's code may put anything into an error, a secret too.
      logFault(error, `The tool ${name} failed`);
      throw new AppError("unavailable", `${name} failed.`);
    }
  });
  functionTools().set(name, tool);
}
