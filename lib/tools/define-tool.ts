import type { z } from "zod";

export type ToolContext = {
  /** The person on whose behalf the call is made. */
  user: { email: string; role: string; attributes: Record<string, unknown> };
  /** Aborted when the asker stops the question, or the call runs out of time. */
  signal: AbortSignal;
};

export type ToolDefinition<Schema extends z.ZodObject = z.ZodObject> = {
  /** Lower-case letters, digits and underscores. Roles and skills name the tool by it. */
  name: string;
  /** Tells the model when to use it. */
  description: string;
  schema: Schema;
  /** It changes something, so each call waits for the asker's confirmation. */
  changes?: boolean;
  /** Its text is the answer, which saves the last model call. */
  returnDirect?: boolean;
  /** Anything but a string is given to the model as JSON. */
  run(input: z.output<Schema>, context: ToolContext): unknown;
};

/** Types a function tool, for the default export of a module in the operator's tools folder. */
export function defineTool<Schema extends z.ZodObject>(definition: ToolDefinition<Schema>): ToolDefinition<Schema> {
  return definition;
}
