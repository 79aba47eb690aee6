import { z } from "zod";

/** The agent's own tools, which every asker has. */
export const builtInToolNames = [
  "run_sql",
  "list_tables",
  "search_tables",
  "describe_table",
  "find_values",
  "load_skill",
  "search_documents",
  "calculate",
  "ask_user",
  "decline",
];

export const webSearchName = "web_search";

export const toolNameSchema = z
  .string()
  .regex(/^[a-z][a-z0-9_]{0,63}$/, "must be lower-case letters, digits and underscores")
  .refine((name) => ![...builtInToolNames, webSearchName].includes(name), "is taken by a built-in tool");
