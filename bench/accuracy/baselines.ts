import { SQL_PREFIX, SqlToolkit } from "@langchain/classic/agents/toolkits/sql";
import { SqlDatabase } from "@langchain/classic/sql_db";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent, tool } from "langchain";
import { DataSource } from "typeorm";
import { z } from "zod";
import { writtenSql } from "@/lib/agent/written-sql";
import type { Lesson } from "./datasets";

/** The last query that ran, and when its result was there. */
export type Attempt = { sql?: string; resultAt?: number };
export type Baseline = (question: string) => Promise<Attempt>;

type Setting = { db: string; url: string; schema: string; lesson: Lesson; modelUrl: string };

const options = { recursionLimit: 25 };

export function sessionOptions(schema: string): string {
  return `-c default_transaction_read_only=on -c statement_timeout=10000 -c search_path=${schema}`;
}

/** The three systems that a user would build instead. Each is told the same descriptions and glossary. */
export async function openBaselines({ db, url, schema, lesson, modelUrl }: Setting): Promise<Record<string, Baseline>> {
  const model = new ChatOpenAI({ model: "bench", apiKey: "none", maxRetries: 0, configuration: { baseURL: modelUrl } });
  const extra = { options: sessionOptions(schema) };
  const described = Object.entries(lesson.tables).map(([table, columns]) => [
    table,
    Object.entries(columns)
      .flatMap(([name, meaning]) => (meaning ? `${name}: ${meaning}` : []))
      .join("\n"),
  ]);
  const database = await SqlDatabase.fromDataSourceParams({
    appDataSource: new DataSource({ type: "postgres", url, schema, extra }),
    customDescription: Object.fromEntries(described),
  });
  const wholeSchema = `${await database.getTableInfo()}\n${lesson.glossary}`;

  let attempt: Attempt = {};
  const run = database.run.bind(database);
  database.run = async (sql, fetch) => {
    const rows = await run(sql, fetch);
    attempt = { sql, resultAt: performance.now() };
    return rows;
  };
  const watched =
    (ask: (question: string) => Promise<unknown>): Baseline =>
    async (question) => {
      attempt = {};
      // A system that breaks down is scored by the last query that it ran, if any.
      await ask(question).catch(() => {});
      return attempt;
    };

  const instructions = SQL_PREFIX.replace("{dialect}", "PostgreSQL").replace("{top_k}", "1000");
  const sqlAgent = createAgent({
    model,
    tools: new SqlToolkit(database, model).getTools(),
    systemPrompt: `${instructions}\n${lesson.glossary}`,
  });
  const skillsAgent = createAgent({
    model,
    systemPrompt: `You answer questions about a PostgreSQL database. Load the skill, then query. Skills:\n- ${db}: its tables and rules`,
    tools: [
      tool(() => wholeSchema, {
        name: "load_skill",
        description: "Load a skill.",
        schema: z.object({ name: z.string() }),
      }),
      tool(({ sql }) => database.run(sql).catch(String), {
        name: "run_sql_query",
        description: "Run a SELECT.",
        schema: z.object({ sql: z.string() }),
      }),
    ],
  });
  return {
    "LangChain's SQL agent": watched((content) => sqlAgent.invoke({ messages: [{ role: "user", content }] }, options)),
    "Plain skills agent": watched((content) => skillsAgent.invoke({ messages: [{ role: "user", content }] }, options)),
    "One call": watched(async (question) => {
      const reply = await model.invoke([
        [
          "system",
          `Write one PostgreSQL query in a \`\`\`sql block, or say that the tables cannot answer.\n${wholeSchema}`,
        ],
        ["user", question],
      ]);
      const [sql] = writtenSql(reply.text).queries;
      if (sql) await database.run(sql);
    }),
  };
}
