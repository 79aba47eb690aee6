// Askwarden beside three baselines on Defog's questions: npm ci --prefix bench/accuracy && npx tsx bench/accuracy/run.ts --help
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import pg from "pg";
import { Agent, setGlobalDispatcher } from "undici";
import buildProduct from "@/e2e/support/build-product";
import { startPostgres } from "@/e2e/support/postgres";
import { startProduct } from "@/e2e/support/product";
import { config } from "@/lib/config";
import { type Scorable, scoreCase } from "@/lib/evals/score";
import { askAskwarden, teach } from "./askwarden";
import { openBaselines, sessionOptions } from "./baselines";
import { type Question, readLesson, readQuestions, readScript } from "./datasets";
import { startRecordingProxy } from "./recording-proxy";
import { type Line, printReport } from "./report";

type System = (question: string) => Promise<{ answer: Scorable; resultAt?: number }>;

const sets = { tune: ["broker", "geography", "yelp"], report: ["academic", "atis", "ewallet", "restaurants"] };
const command = new Command("bench/accuracy/run.ts")
  .argument("<defog>", "the folder with questions.jsonl, unanswerable.jsonl and databases/")
  .argument("<server>", "llama.cpp's server, such as http://127.0.0.1:8080")
  .option("--set <name>", "tune or report", "tune")
  .option("--every <n>", "ask only every nth question", Number, 1)
  .option("--max-tokens <n>", "the longest reply, for every system", Number, 1024)
  .option("--context <n>", "the server's context size", "8192")
  .option("--live", "call the model even where its reply is on disk")
  .parse();
const [data = "", upstream = ""] = command.args;
const options = command.opts();
const folder = join(
  config().cacheDir,
  "bench",
  (await (await fetch(`${upstream}/v1/models`)).json()).data[0].id.replace(/\W/g, "_"),
);

buildProduct();
setGlobalDispatcher(new Agent({ headersTimeout: 0, bodyTimeout: 0 }));
const proxy = await startRecordingProxy({ upstream, folder, maxTokens: options.maxTokens, live: options.live });
const postgres = await startPostgres();
const product = await startProduct({
  ...{ ASKWARDEN_DEMO: "false", ASKWARDEN_MODEL: "bench", ASKWARDEN_MODEL_URL: proxy.url },
  ASKWARDEN_MODEL_CONTEXT: options.context,
});
await loadAllInOne();

const lines: Line[] = [];
for (const db of sets[options.set as keyof typeof sets]) {
  const systems = await systemsFor(db);
  const questions = ["questions.jsonl", "unanswerable.jsonl"].flatMap((file) => readQuestions(data, file, [db]));
  for (const question of questions.filter((_, place) => place % options.every === 0)) {
    for (const [name, system] of Object.entries(systems)) lines.push(await score(question, name, system));
    console.error(question.id, ...lines.filter(({ id }) => id === question.id).map(({ verdict }) => verdict));
  }
}
writeFileSync(join(folder, `${options.set}.jsonl`), lines.map((line) => JSON.stringify(line)).join("\n"));
printReport(lines);
console.log(`Each verdict, with its SQL, is in ${join(folder, `${options.set}.jsonl`)}`);
await product.stop();
await postgres.stop();
process.exit(0);

/** Every database as a schema of one source. */
async function loadAllInOne(): Promise<void> {
  const all = Object.values(sets).flat();
  const inSchema = (db: string): string =>
    `CREATE SCHEMA ${db}; SET search_path = ${db}; ${readScript(data, db).replace(/\b(public|consumer_div)\./g, `${db}.`)};`;
  await product.admin.must("PUT", "/sources/all", {
    url: await postgres.create("all_in_one", all.map(inSchema).join("\n")),
  });
  for (const db of all) await teach(product, "all", db, db, readLesson(data, db));
}

async function systemsFor(db: string): Promise<Record<string, System>> {
  const [url, lesson] = [await postgres.create(db, readScript(data, db)), readLesson(data, db)];
  const schema = db === "ewallet" ? "consumer_div" : "public";
  await product.admin.must("PUT", `/sources/${db}`, { url });
  await teach(product, db, db, schema, lesson);
  const systems: Record<string, System> = {
    Askwarden: (question) => askAskwarden(product, db, question),
    "Askwarden, all tables in one source": (question) => askAskwarden(product, "all", question),
  };
  for (const [name, baseline] of Object.entries(
    await openBaselines({ db, url, schema, lesson, modelUrl: proxy.url }),
  )) {
    systems[name] = async (question) => {
      const { sql, resultAt } = await baseline(question);
      // Its query is run again apart from the sandbox, so that no refusal of ours counts against it.
      const results = sql ? [await plainResult(url, schema, sql)] : [];
      return { answer: { status: sql ? "answered" : "declined", text: "", results } as Scorable, resultAt };
    };
  }
  return systems;
}

async function plainResult(url: string, schema: string, sql: string): Promise<object> {
  const types = { getTypeParser: () => String };
  const client = new pg.Client({ connectionString: url, options: sessionOptions(schema), types });
  await client.connect();
  const reply = await client.query({ text: sql, rowMode: "array" }).finally(() => client.end());
  const { rows, fields } = [reply].flat().at(-1) ?? reply;
  return { sql, rows, columns: fields, truncated: false };
}

async function score(question: Question, name: string, system: System): Promise<Line> {
  let secondsToResult: number | undefined;
  const { score } = await scoreCase(question, {
    run: (sql) => product.admin.must("POST", "/sql", { source: question.db, sql }),
    async ask() {
      const startedAt = performance.now();
      const { answer, resultAt } = await system(question.question);
      secondsToResult = resultAt && (resultAt - startedAt) / 1000;
      return answer;
    },
  });
  const tally = proxy.takeTally();
  const timing = tally.replayed > 0 ? {} : { secondsToResult };
  return {
    id: question.id,
    system: name,
    isAnswerable: question.gold.length > 0,
    verdict: score.verdict,
    sql: score.sql,
    ...tally,
    ...timing,
  };
}
