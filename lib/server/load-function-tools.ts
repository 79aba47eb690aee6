import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { config } from "@/lib/config";
import { AppError, messageOf } from "@/lib/errors";
import { importOperatorModule } from "@/lib/import-operator-module";
import type { ToolDefinition } from "@/lib/tools/define-tool";
import { functionTools, registerFunctionTool } from "@/lib/tools/function-tools";
import { toolNameSchema } from "@/lib/tools/tool-name";
import shipping from "./demo/shipping-tool";

const definitionSchema = z.object({
  name: toolNameSchema.refine((name) => !functionTools().has(name), "is taken by another tool"),
  description: z.string().min(1),
  schema: z.instanceof(z.ZodObject, { error: "must be made with z.object" }),
  run: z.function(),
});

/** Loads the default export of each module in the operator's tools folder. A broken one stops the start. */
export async function loadFunctionTools(): Promise<void> {
  const { toolsDir, demo } = config();
  if (toolsDir) for (const file of modulesIn(toolsDir)) registerFunctionTool(await definitionIn(file));
  if (demo && !functionTools().has(shipping.name)) registerFunctionTool(shipping);
}

function modulesIn(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => /(?<!\.d|\.test)\.m?[jt]s$/.test(name));
    return names.sort().map((name) => resolve(folder, name));
  } catch (error) {
    throw new AppError("invalid", `ASKWARDEN_TOOLS_DIR cannot be read: ${messageOf(error)}`);
  }
}

async function definitionIn(file: string): Promise<ToolDefinition> {
  try {
    const definition = (await importOperatorModule(file)).default as ToolDefinition;
    definitionSchema.parse(definition);
    return definition;
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new AppError("invalid", `${file} is not a tool: ${cause}`, "Its default export must come from defineTool.");
  }
}
