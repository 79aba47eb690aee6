import { z } from "zod";
import { AppError } from "@/lib/errors";
import { errorAt, problemsError } from "@/lib/skills/problems";
import { readYaml } from "@/lib/skills/read-yaml";
import type { Case } from "./score";

export type EvalCase = Case & { id: string; source?: string; instructions?: string };

const startsAQuery = /^\s*(?:--.*\n\s*|\/\*[^*]*\*\/\s*)*\(*(?:select|with)\s/i;
const queries = z.union([z.string().transform((sql) => [sql]), z.array(z.string())], "must be SQL, or a list of SQL");
const caseSchema = z.object({
  id: z.string().optional(),
  question: z.string().trim().min(1, "may not be empty"),
  instructions: z.string().trim().optional(),
  sql: queries.optional(),
  gold: queries.optional(),
  source: z.string().optional(),
  db: z.string().optional(),
  category: z.string().optional(),
});

type Written = z.infer<typeof caseSchema>;

/** A file of questions: JSON Lines, or a list in JSON or YAML. */
export function readCases(file: string, text: string): EvalCase[] {
  const isLines = /^\s*\{.*\}[ \t]*$/my.test(text) || (/\.(jsonl|ndjson)$/i.test(file) && !/^\s*\[/.test(text));
  const written = isLines ? fromLines(file, text) : fromList(file, text);
  if (written.length === 0) throw new AppError("invalid", `${file} holds no questions.`);
  return written.map(({ id, question, instructions, sql, gold, source, db, category }, index) => ({
    id: id ?? String(index + 1),
    question,
    instructions: instructions || undefined,
    gold: sql ?? gold ?? [],
    source: source ?? db,
    category,
  }));
}

function fromList(file: string, text: string): Written[] {
  const { value, problems } = readYaml(file, text, z.array(caseSchema.loose().superRefine(refuseStraySql)));
  if (!value) throw problemsError(problems);
  return value;
}

function fromLines(file: string, text: string): Written[] {
  return text.split(/\r?\n/).flatMap((line, index) => {
    if (line.trim() === "") return [];
    const { value, problems } = readYaml(file, line, caseSchema.loose().superRefine(refuseStraySql));
    if (!value)
      throw problemsError(problems.map(({ message }) => errorAt(file, index + 1, message.replace("YAML", "JSON"))));
    return [value];
  });
}

/** With its SQL under another key, a question would be scored as one that has no answer. */
function refuseStraySql(fields: Record<string, unknown>, context: z.RefinementCtx): void {
  if (fields.sql !== undefined || fields.gold !== undefined) return;
  const stray = Object.keys(fields).find(
    (key) => !(key in caseSchema.shape) && (/^(sql|gold|query)$/i.test(key) || startsAQuery.test(`${fields[key]}`)),
  );
  if (stray) context.addIssue({ code: "custom", path: [stray], message: 'must be named "sql"' });
}
