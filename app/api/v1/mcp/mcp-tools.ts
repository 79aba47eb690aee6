import { z } from "zod";
import { name as sourceName, sql as sqlText } from "@/app/api/_http/fields";
import type { Actor } from "@/lib/access/actor";
import type { Permission } from "@/lib/access/role";
import { lookUp } from "@/lib/agent/look-up";
import { describeTableTool, searchTables } from "@/lib/agent/tools/catalog-tools";
import { loadSkill } from "@/lib/agent/tools/load-skill";
import { ask, askInputSchema } from "@/lib/conversations/ask";
import { searchPassages } from "@/lib/documents/search-passages";
import { AppError } from "@/lib/errors";
import { openingsFor } from "@/lib/sandbox/grants";
import type { Result } from "@/lib/sandbox/result";
import { runQuery } from "@/lib/sandbox/run-query";
import { skillsFor } from "@/lib/skills/skills-for";

type McpTool<Schema extends z.ZodObject = z.ZodObject> = {
  name: string;
  description: string;
  schema: Schema;
  needs?: Permission;
  run(input: z.output<Schema>, actor: Actor, signal: AbortSignal): Promise<unknown>;
};

const tool = <Schema extends z.ZodObject>(definition: McpTool<Schema>): McpTool => definition;
const words = z.string().min(1).max(4000);

export const mcpTools: McpTool[] = [
  tool({
    name: "list_skills",
    description: "List the skills: lessons on the company's tables, terms and rules.",
    schema: z.object({}),
    run: async (_, actor) =>
      (await skillsFor(actor)).map(({ name, description, source }) => ({ name, description, source })),
  }),
  tool({
    name: "load_skill",
    description: "Read a skill's instructions and tables, or one of its files.",
    schema: z.object({ name: words, file: words.optional() }),
    run: (input, actor, signal) => lookUp(loadSkill, input, actor, signal),
  }),
  tool({
    name: "search_tables",
    description: "Find the tables on a subject, with their source and columns.",
    schema: z.object({ query: words }),
    run: (input, actor, signal) => lookUp(searchTables, input, actor, signal),
  }),
  tool({
    name: "describe_table",
    description: "Describe a table: columns, keys, comments and usual values.",
    schema: z.object({ table: words }),
    run: (input, actor, signal) => lookUp(describeTableTool, input, actor, signal),
  }),
  tool({
    name: "run_sql",
    description: "Run one SELECT on a source. Its findings tell of SQL that is likely to be wrong.",
    schema: z.object({ source: sourceName, sql: sqlText }),
    needs: "sql",
    async run(input, actor, signal) {
      await refuseLocalValues(actor, input.source);
      return brief(await runQuery({ ...input, actor, signal, purpose: "mcp" }));
    },
  }),
  tool({
    name: "search_documents",
    description: "Find passages in the company's documents.",
    schema: z.object({ query: words, limit: z.int().min(1).max(20).default(5) }),
    run: (input, actor, signal) => searchPassages({ ...input, actor, signal }),
  }),
  tool({
    name: "ask",
    description: "Have Askwarden's own agent answer a question, with its results and citations.",
    schema: askInputSchema.pick({ question: true, source: true, timeZone: true }),
    needs: "ask",
    async run(input, actor) {
      await refuseLocalValues(actor, input.source);
      const { status, text, results, citations, choices } = await (await ask(input, actor)).answer;
      return { status, text, results: results.map(brief), citations, choices };
    },
  }),
];

/** An MCP client's model counts as remote. */
async function refuseLocalValues(actor: Actor, named: string | undefined): Promise<void> {
  const local = (await openingsFor(actor)).find(
    ({ source }) => source.keepValuesLocal && (!named || source.name === named),
  );
  if (!local) return;
  const message = `The values of "${local.source.name}" may not go to another agent's model.`;
  throw new AppError("refused", message, "Name another source.");
}

function brief({ auditId, source, sql, columns, rows, truncated, findings }: Result): Partial<Result> {
  return { auditId, source, sql, columns, rows, truncated, findings };
}
