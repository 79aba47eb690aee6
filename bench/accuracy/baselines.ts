import { SQL_PREFIX, SqlToolkit } from "@langchain/classic/agents/toolkits/sql";
import { SqlDatabase } from "@langchain/classic/sql_db";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent, HumanMessage, SystemMessage, tool } from "langchain";
import { DataSource } from "typeorm";
import { z } from "zod";
import { writtenSql } from "@/lib/agent/written-sql";
import type { Scorable } from "@/lib/evals/score";
import { dropsTools } from "@/lib/models/endpoint/drops-tools";
import { estimateTokens } from "@/lib/models/tokens";
import type { Lesson } from "./datasets";
import { plainResult, sessionOptions } from "./plain-result";
import type { System } from "./scoreboard";
import { replyUpToCall, smallModelHelp } from "./small-model-help";

export type BaselineName = "one-call" | "skills-agent" | "langchain";

type Setting = { db: string; url: string; schema: string; lesson: Lesson; modelUrl: string; context: number };

// The step budget ends an agent before this limit.
const options = { recursionLimit: 200 };
// LangChain's tutorial has these steps in place of the package's last line, to which a small model says "I don't know".
const tutorialSteps = `Never answer before you have looked at the database. Always begin by calling list-tables-sql.
Then call info-sql for the relevant tables, check your query with query-checker, and run it with query-sql.`;
const skillsSteps = `You answer questions about a PostgreSQL database, whose tables you do not know until you load its skill.
Always begin by calling load_skill. Then call run_sql_query, and answer from its result.`;

/** The three systems that a user would build instead. Each is told the same descriptions and glossary. */
export async function openBaselines(setting: Setting): Promise<Record<BaselineName, System>> {
  const { db, url, schema, lesson, modelUrl } = setting;
  const configuration = { baseURL: modelUrl };
  const model = new ChatOpenAI({ model: "bench", apiKey: "none", maxRetries: 0, timeout: 3_600_000, configuration });
  const database = await openDatabase(setting);
  const wholeSchema = `${await tablesThatFit(database, setting.context)}\n${lesson.glossary}`;

  let trail: { sql?: string; error?: string; onResult(): void };
  const run = database.run.bind(database);
  database.run = async (sql, fetch) => {
    const rows = await run(sql, fetch).catch((error) => {
      trail.error = String(error);
      throw error;
    });
    trail.sql = sql;
    trail.onResult();
    return rows;
  };
  /** A system is scored by the last query that ran, even if it breaks down afterwards. */
  const scored =
    (ask: (question: string) => Promise<unknown>): System =>
    async (question, onResult) => {
      trail = { onResult };
      await ask(question).catch((error) => Object.assign(trail, { error: String(error) }));
      const { sql, error = "" } = trail;
      const status = sql ? "answered" : error ? "failed" : "declined";
      return { status, text: error, results: sql ? [await plainResult(url, schema, sql)] : [] } as Scorable;
    };

  const help = { model, dropsTools: await dropsTools(await fetch(`${modelUrl}/models`), modelUrl, "bench", {}) };
  const names = database.allTables.map(({ tableName }) => tableName).sort();
  const someTables = z.object({ tables: z.array(z.enum(names)).min(1).max(names.length) });
  const sqlHelp = smallModelHelp({
    ...help,
    opening: [
      () => ({ name: "list-tables-sql", args: {} }),
      async (choose) => {
        const asked = "Which of the tables are needed to answer it? Leave out the others.";
        const { tables } = await choose(`Tables: ${names.join(", ")}`, asked, someTables);
        return { name: "info-sql", args: { input: [...new Set(tables)].join(", ") } };
      },
    ],
    queryCall: (input) => ({ name: "query-sql", args: { input } }),
  });
  const skillsHelp = smallModelHelp({
    ...help,
    opening: [
      async (choose) => ({
        name: "load_skill",
        args: await choose(`Skills: ${db}`, "Which skill is needed to answer it?", z.object({ name: z.enum([db]) })),
      }),
    ],
    queryCall: (sql) => ({ name: "run_sql_query", args: { sql } }),
  });

  const instructions = SQL_PREFIX.replace("{dialect}", "PostgreSQL")
    .replace("{top_k}", "1000")
    .replace(/\n.*I don't know.*$/, "");
  const sqlAgent = createAgent({
    model,
    middleware: [sqlHelp],
    tools: new SqlToolkit(database, model).getTools(),
    systemPrompt: `${instructions}\n${lesson.glossary}\n${tutorialSteps}`,
  });
  const skillsAgent = createAgent({
    model,
    middleware: [skillsHelp],
    systemPrompt: `${skillsSteps}\nSkills:\n- ${db}: its tables and rules`,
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
  const systemOf = (agent: typeof sqlAgent | typeof skillsAgent): System =>
    scored((question) => agent.invoke({ messages: [new HumanMessage(question)] }, options));
  return {
    langchain: systemOf(sqlAgent),
    "skills-agent": systemOf(skillsAgent),
    "one-call": scored(async (question) => {
      const task = "Reply with only one PostgreSQL query in a ```sql block, or say that the tables cannot answer.";
      const messages = [new SystemMessage(`${task}\n${wholeSchema}`), new HumanMessage(question)];
      const [sql] = writtenSql(await replyUpToCall(model, messages)).queries;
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
