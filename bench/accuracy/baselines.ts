import { SQL_PREFIX, SqlToolkit } from "@langchain/classic/agents/toolkits/sql";
import { SqlDatabase } from "@langchain/classic/sql_db";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent, HumanMessage, SystemMessage, tool } from "langchain";
import { DataSource } from "typeorm";
import { z } from "zod";
import { writtenSql } from "@/lib/agent/written-sql";
import type { Scorable } from "@/lib/evals/score";
import { estimateTokens } from "@/lib/models/tokens";
import type { Lesson } from "./datasets";
import { plainResult, sessionOptions } from "./plain-result";
import type { System } from "./scoreboard";

export type BaselineName = "one-call" | "skills-agent" | "langchain";

type Setting = { db: string; url: string; schema: string; lesson: Lesson; modelUrl: string; context: number };

const options = { recursionLimit: 25 };

/** The three systems that a user would build instead. Each is told the same descriptions and glossary. */
export async function openBaselines(setting: Setting): Promise<Record<BaselineName, System>> {
  const { db, url, schema, lesson, modelUrl } = setting;
  const configuration = { baseURL: modelUrl };
  const model = new ChatOpenAI({ model: "bench", apiKey: "none", maxRetries: 0, configuration });
  const database = await openDatabase(setting);
  const wholeSchema = `${await tablesThatFit(database, setting.context)}\n${lesson.glossary}`;

  let last: { sql: string; resultAt: number } | undefined;
  const run = database.run.bind(database);
  database.run = async (sql, fetch) => {
    const rows = await run(sql, fetch);
    last = { sql, resultAt: performance.now() };
    return rows;
  };
  /** A system is scored by the last query that it ran, even if it breaks down afterwards. */
  const scored =
    (ask: (question: string) => Promise<unknown>): System =>
    async (question) => {
      last = undefined;
      const otherwise = await ask(question).then(
        () => "declined",
        () => "failed",
      );
      const results = last ? [await plainResult(url, schema, last.sql)] : [];
      const answer = { status: last ? "answered" : otherwise, text: "", results } as Scorable;
      return { answer, resultAt: last?.resultAt };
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
    langchain: scored((question) => sqlAgent.invoke({ messages: [new HumanMessage(question)] }, options)),
    "skills-agent": scored((question) => skillsAgent.invoke({ messages: [new HumanMessage(question)] }, options)),
    "one-call": scored(async (question) => {
      const task = "Reply with only one PostgreSQL query in a ```sql block, or say that the tables cannot answer.";
      const messages = [new SystemMessage(`${task}\n${wholeSchema}`), new HumanMessage(question)];
      // It is not kept waiting for the explanation that models add after the block.
      const { text } = await model.invoke(messages, { stop: ["\n```\n"] });
      const [sql] = writtenSql(text.includes("```") ? `${text}\n\`\`\`` : text).queries;
      if (sql) await database.run(sql);
    }),
  };
}

function openDatabase({ url, schema, lesson }: Setting): Promise<SqlDatabase> {
  const described = Object.entries(lesson.tables).map(([table, columns]) => [
    table,
    Object.entries(columns)
      .flatMap(([name, meaning]) => (meaning ? `${name}: ${meaning}` : []))
      .join("\n"),
  ]);
  return SqlDatabase.fromDataSourceParams({
    appDataSource: new DataSource({ type: "postgres", url, schema, extra: { options: sessionOptions(schema) } }),
    customDescription: Object.fromEntries(described),
  });
}

/** With LangChain's three sample rows a table, unless the prompt would then be too long to be answered at all. */
async function tablesThatFit(database: SqlDatabase, context: number): Promise<string> {
  const tables = await database.getTableInfo();
  return estimateTokens(tables) < 0.8 * context ? tables : tables.replace(/^SELECT \* FROM .*\n(?: .*\n)*/gm, "");
}
