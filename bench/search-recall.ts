// How often search finds what a question needs, by keywords and then with embeddings: npx tsx bench/search-recall.ts FOLDER
// The folder holds Spider and TAT-QA in the shapes of the types below. They are not part of Askwarden.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { systemActor } from "@/lib/access/actor";
import { config } from "@/lib/config";
import { saveDocument } from "@/lib/documents/save-document";
import { searchPassages } from "@/lib/documents/search-passages";
import { rankTables } from "@/lib/search/rank-tables";
import { grantOfAll, indexed, type TableSketch, withScratchStore } from "./search-store";
import { rounded, timed } from "./timing";

type Named = { name: string; natural_name: string };
type Schemas = Record<string, { tables: (Named & { columns: Named[]; foreign_keys: { ref_table: string }[] })[] }>;
type TableQuestion = { db: string; question: string; question_zh: string; tables: string[] };
type Passage = { id: string; text: string };
type PassageQuestion = { question: string; relevant: string[] };

const folder = process.argv[2] ?? ".";
const schemas: Schemas = JSON.parse(readFileSync(join(folder, "spider/schemas.json"), "utf8"));
const grants = [grantOfAll(Object.entries(schemas).flatMap(([db, schema]) => sketchesOf(db, schema)))];
const tableQuestions = readLines<TableQuestion>("spider/questions.jsonl");
const passageQuestions = readLines<PassageQuestion>("documents/questions.jsonl");

await withScratchStore(async () => {
  for (const { id, text } of readLines<Passage>("documents/passages.jsonl")) {
    await saveDocument({ collection: "reports", name: `${id}.md`, bytes: async () => Buffer.from(text) }, systemActor);
  }
  const rows: Record<string, object> = {};
  for (const [mode, embeddings] of Object.entries({ keywords: "none", hybrid: config().embeddings })) {
    config().embeddings = embeddings;
    const indexingMs = await timed(() => indexed(grants));
    rows[mode] = {
      secondsToIndex: rounded(indexingMs / 1000),
      tablesEnglish: await percentOf(tableQuestions, (one) => findsTables(one.question, one)),
      tablesChinese: await percentOf(tableQuestions, (one) => findsTables(one.question_zh, one)),
      passages: await percentOf(passageQuestions, findsPassage),
    };
  }
  console.table(rows);
});

async function findsTables(query: string, { db, tables }: TableQuestion): Promise<boolean> {
  const found = (await rankTables(query, grants, { limit: 10 })).map(({ table }) => table);
  return tables.every((table) => found.includes(`${db}.${table}`.toLowerCase()));
}

async function findsPassage({ question, relevant }: PassageQuestion): Promise<boolean> {
  const hits = await searchPassages({ actor: systemActor, query: question, limit: 5 });
  return hits.some(({ document }) => relevant.includes(document.replace(/\.md$/, "")));
}

async function percentOf<T>(questions: T[], isFound: (question: T) => Promise<boolean>): Promise<number> {
  let found = 0;
  for (const question of questions) if (await isFound(question)) found += 1;
  return rounded((100 * found) / questions.length, 1);
}

/** Names are in lower case, as PostgreSQL folds them, and Spider's readable names are the comments. */
function sketchesOf(db: string, { tables }: Schemas[string]): TableSketch[] {
  const named = ({ name, natural_name }: Named): TableSketch["columns"][number] => ({
    name: name.toLowerCase(),
    comment: natural_name,
  });
  return tables.map((table) => ({
    ...named(table),
    schema: db.toLowerCase(),
    columns: table.columns.map(named),
    foreignKeys: table.foreign_keys.map((key) => ({
      columns: [],
      references: [],
      table: `${db}.${key.ref_table}`.toLowerCase(),
    })),
  }));
}

function readLines<T>(path: string): T[] {
  const lines = readFileSync(join(folder, path), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}
