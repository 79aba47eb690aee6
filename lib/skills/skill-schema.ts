import { z } from "zod";
import { type ColumnName, type Parameter, parameterTypes, skillTypes } from "./skill";
import { skillNameSchema } from "./skill-files";

const text = z.string().trim().min(1, { error: "may not be empty", abort: true });
const note = z.string().trim().optional();

/** One item may stand for a list of one. */
const texts = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(text).default([]));

/** `public.orders:` with nothing after it is an entry all the same. */
function entries<T extends z.ZodType>(value: T): z.ZodType<Record<string, z.output<T>>> {
  return z
    .record(
      z.string(),
      z.preprocess((entry) => entry ?? {}, value),
    )
    .default({});
}

const columnName = text.regex(/^.+\..+\..+$/, "must be schema.table.column").transform((name): ColumnName => {
  const dot = name.lastIndexOf(".");
  return { table: name.slice(0, dot), column: name.slice(dot + 1) };
});

const parameter = z
  .strictObject({ type: z.enum(parameterTypes).optional(), valuesOf: columnName.optional() })
  .refine(({ type, valuesOf }) => Boolean(type) !== Boolean(valuesOf), "needs either type or valuesOf")
  .transform(({ type = "text", valuesOf }): Parameter => ({ type, valuesOf }));

const column = z.strictObject({ description: note, unit: note, synonyms: texts, values: texts });

const query = z.strictObject({
  questions: texts.refine((questions) => questions.length > 0, "needs at least one question"),
  parameters: entries(parameter),
  sql: text,
});

const action = z
  .strictObject({ label: text, ask: text.optional(), tool: text.optional() })
  .refine(({ ask, tool }) => Boolean(ask) !== Boolean(tool), "needs either ask or tool");

/** The front matter of SKILL.md, as the Agent Skills specification has it. */
export const frontMatterSchema = z.strictObject({
  name: skillNameSchema,
  description: text.max(1024, "may have at most 1,024 characters"),
  license: text.optional(),
  compatibility: text.max(500, "may have at most 500 characters").optional(),
  metadata: z.record(z.string(), z.string()).optional(),
  "allowed-tools": z.string().optional(),
});

/** skill.yaml. Unknown keys are rejected: a misspelt `rules` must not pass for none. */
export const skillYamlSchema = z.strictObject({
  version: text.optional(),
  type: z.enum(skillTypes).optional(),
  author: text.optional(),
  tags: texts,
  source: text.optional(),
  tables: entries(z.strictObject({ description: note, synonyms: texts, columns: entries(column) })),
  joins: z.array(z.strictObject({ from: columnName, to: columnName })).default([]),
  rules: z.array(z.strictObject({ table: text, mustFilterOn: text, because: note })).default([]),
  queries: z.array(query).max(1000).default([]),
  tests: z
    .array(z.strictObject({ question: text, sql: text }))
    .max(1000)
    .default([]),
  requires: z.strictObject({ skills: texts, tools: texts, collections: texts }).prefault({}),
  actions: z.array(action).default([]),
  config: z.record(z.string(), z.unknown()).default({}),
});
