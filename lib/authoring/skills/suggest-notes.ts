import { HumanMessage, SystemMessage } from "@langchain/core/messages";
import { parseJsonMarkdown } from "@langchain/core/output_parsers";
import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { isAppError } from "@/lib/errors";
import { chat } from "@/lib/models/chat";
import { type Table, tableKey } from "@/lib/sources/catalog";

const task = `You document database tables for staff who ask questions in plain words. Reply with JSON only:
{"description": "one sentence: the questions that these tables answer",
 "instructions": "a few Markdown bullets on how to query them correctly",
 "tables": {"schema.table": {"description": "what one row is", "synonyms": ["..."],
   "columns": {"column": {"description": "...", "synonyms": ["..."]}}}}}
Describe only columns whose name is not plain. Say only what the names, types and comments show. Invent no values.`;

// A part that is malformed is dropped, and the rest is kept.
const sentence = z.string().trim().max(1024).optional().catch(undefined);
const synonyms = z.array(z.string().trim().min(1).max(60)).max(8).optional().catch(undefined);
const notes = z.object({ description: sentence, synonyms });
const columns = z.record(z.string(), notes.catch({})).optional().catch(undefined);
const suggestionsSchema = z.object({
  description: sentence,
  instructions: z.string().trim().max(4000).optional().catch(undefined),
  tables: z.record(z.string(), notes.extend({ columns }).catch({})).catch({}),
});

export type Suggestions = z.infer<typeof suggestionsSchema>;

/** What the model makes of the tables' names, types and comments. Undefined without a model or a usable reply. */
export async function suggestNotes(
  tables: Table[],
  actor: Actor,
  signal?: AbortSignal,
): Promise<Suggestions | undefined> {
  const messages = [new SystemMessage(task), new HumanMessage(tables.map(describe).join("\n\n"))];
  try {
    const reply = await chat({ actor, purpose: "draft-skill", messages, maxTokens: 1500, signal });
    const suggestions = suggestionsSchema.safeParse(jsonIn(reply.text)).data;
    return suggestions?.description ? suggestions : undefined;
  } catch (error) {
    if (!isAppError(error) || error.code === "cancelled") throw error;
    return undefined;
  }
}

function describe(table: Table): string {
  const commented = (line: string, comment?: string): string => (comment ? `${line} -- ${comment}` : line);
  return [
    commented(tableKey(table), table.comment),
    // The kind, not the type: on MySQL an enum's type lists its values.
    ...table.columns.map(({ name, kind, comment }) => commented(`  ${name} ${kind}`, comment)),
    ...table.foreignKeys.map((key) => `  (${key.columns.join(", ")}) references ${key.table}`),
  ].join("\n");
}

function jsonIn(text: string): unknown {
  try {
    return parseJsonMarkdown(text);
  } catch {
    return undefined;
  }
}
