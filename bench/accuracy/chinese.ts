// The same Spider questions in Chinese and in English: npx tsx bench/accuracy/chinese.ts --help
import { readFileSync } from "node:fs";
import { join } from "node:path";
import sqlite from "node-sqlite3-wasm";
import { sameResult } from "@/lib/evals/same-result";
import type { Result } from "@/lib/sandbox/result";
import { askAskwarden, startAskwarden } from "./askwarden";
import { printReport } from "./report";
import { benchCommand, openScoreboard, type System } from "./scoreboard";

type SpiderQuestion = {
  id: string;
  db: string;
  question: string;
  question_zh: string;
  gold: string;
  gold_rows: number;
};

const command = benchCommand("the folder with questions.jsonl and databases/").parse();
const [data = ""] = command.args;
const options = command.opts();
const board = await openScoreboard(command, "spider");
const product = await startAskwarden(board.modelUrl, options);

// The Chinese questions translate the values that the gold keeps in English.
const questions = readFileSync(join(data, "questions.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line): SpiderQuestion => JSON.parse(line))
  .filter(({ gold, gold_rows }) => !/["']/.test(gold) && gold_rows > 0 && gold_rows <= 1000)
  .filter((_, place) => place % options.every === 0);

for (const [db, own] of Map.groupBy(questions, (question) => question.db)) {
  const path = join(data, "databases", `${db}.sqlite`);
  const { tables } = await product.admin.must("PUT", `/files/${db}.sqlite`, readFileSync(path));
  const { source } = tables[0];
  for (const [language, field] of [
    ["Chinese", "question_zh"],
    ["English", "question"],
  ] as const) {
    for (const one of own) {
      if (await dependsOnTies(one.gold, source, path)) continue;
      // The English wording says whether the order counts, for both languages.
      const question = { id: one.id, db, category: "", question: one.question, gold: [one.gold] };
      const ask: System = (_, onResult) => askAskwarden(product, source, one[field], onResult);
      await board.score(question, language, ask, async (sql) => goldResult(path, sql));
    }
  }
  await product.admin.must("DELETE", `/files/${db}.sqlite`);
}
printReport(board.lines(), "Chinese");
await product.stop();
process.exit(0);

/** SQLite and PostgreSQL break a tie differently, and then even the gold query would be scored wrong. */
async function dependsOnTies(sql: string, source: string, path: string): Promise<boolean> {
  const imported = await product.admin.must("POST", "/sql", { source, sql }).catch(() => undefined);
  return imported !== undefined && !sameResult(goldResult(path, sql), imported, true);
}

/** The gold is in SQLite's dialect, so it runs on the file itself. */
function goldResult(path: string, sql: string): Result {
  const database = new sqlite.Database(path, { readOnly: true });
  const records = database
    .all(sql, [], { expand: true })
    .map((record) => Object.values(record).flatMap(Object.entries));
  database.close();
  const rows = records.map((cells) => cells.map(([, value]) => (value === null ? null : String(value))));
  return { sql, rows, columns: records[0].map(([name]) => ({ name })), truncated: false } as unknown as Result;
}
