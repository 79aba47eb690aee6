import { readFileSync } from "node:fs";
import { join } from "node:path";

export type Question = { id: string; db: string; category: string; question: string; gold: string[] };

/** What every system is told of a database. */
export type Lesson = { glossary: string; tables: Record<string, Record<string, string>> };

type Published = {
  glossary?: string;
  table_metadata: Record<string, { column_name: string; column_description: string }[]>;
};

/** A question's own instructions are part of its text, for every system. An unanswerable one has no gold. */
export function readQuestions(folder: string, file: string, databases: string[]): Question[] {
  const lines = readFileSync(join(folder, file), "utf8").trim().split("\n");
  return lines
    .map((line) => JSON.parse(line))
    .filter(({ db }) => databases.includes(db))
    .map(({ id, db, category, question, instructions = "", gold = [] }) => {
      return { id, db, category, gold, question: `${question}\n${instructions}`.trim() };
    });
}

export function readLesson(folder: string, db: string): Lesson {
  const published: Published = JSON.parse(readFileSync(join(folder, "databases", `${db}.json`), "utf8"));
  const tables = Object.entries(published.table_metadata).map(([table, columns]) => [
    table.toLowerCase().replace(/^.*\./, ""),
    Object.fromEntries(columns.map((one) => [one.column_name.toLowerCase(), one.column_description])),
  ]);
  return { glossary: published.glossary ?? "", tables: Object.fromEntries(tables) };
}

export function readScript(folder: string, db: string): string {
  return readFileSync(join(folder, "databases", `${db}.sql`), "utf8");
}
