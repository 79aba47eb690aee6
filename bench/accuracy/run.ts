// Askwarden beside three baselines on Defog's questions: npm ci --prefix bench/accuracy && npx tsx bench/accuracy/run.ts --help
import { Option } from "commander";
import { startPostgres } from "@/e2e/support/postgres";
import { askAskwarden, startAskwarden, teach } from "./askwarden";
import { type BaselineName, openBaselines } from "./baselines";
import { type Question, readLesson, readQuestions, readScript } from "./datasets";
import { plainResult } from "./plain-result";
import { printReport } from "./report";
import { benchCommand, openScoreboard, type System } from "./scoreboard";

const sets = { tune: ["broker", "geography", "yelp"], report: ["academic", "atis", "ewallet", "restaurants"] };
const names = ["askwarden", "all-in-one", "one-call", "skills-agent", "langchain"];
const files = { answerable: "questions.jsonl", unanswerable: "unanswerable.jsonl" };
const command = benchCommand("the folder with questions.jsonl, unanswerable.jsonl and databases/")
  .addOption(new Option("--set <name>").choices(Object.keys(sets)).default("tune"))
  .addOption(new Option("--systems <names...>").choices(names).default(names))
  .option("--databases <names...>", "only these of the set")
  .option("--without <part>", "switch off a part of Askwarden: focus, mending or doubts")
  .addOption(new Option("--only <kind>", "ask one kind of question").choices(Object.keys(files)))
  .parse();
const [data = ""] = command.args;
const options = command.opts();
const chosen: string[] = options.systems;

const board = await openScoreboard(command, options.set);
const postgres = await startPostgres();
const isOurs = (name: string): boolean => name === "askwarden" || name === "all-in-one";
const product = chosen.some(isOurs) ? await startAskwarden(board.modelUrl, options) : undefined;
if (chosen.includes("all-in-one")) await loadAllInOne();

for (const db of options.databases ?? sets[options.set as keyof typeof sets]) {
  const url = await postgres.create(db, readScript(data, db));
  const schema = db === "ewallet" ? "consumer_div" : "public";
  const systems = await systemsFor(db, url, schema);
  const questions = questionsOf(db);
  // Each system takes a whole database in its turn, so that none evicts another's prompt from the server's cache.
  for (const [name, system] of systems) {
    for (const question of questions) await board.score(question, name, system, (sql) => plainResult(url, schema, sql));
  }
}
printReport(board.lines());
await product?.stop();
await postgres.stop();
process.exit(0);

function questionsOf(db: string): Question[] {
  const { only, every } = options;
  return Object.entries(files)
    .filter(([kind]) => !only || kind === only)
    .flatMap(([, file]) => readQuestions(data, file, [db]).filter((_, place) => place % every === 0));
}

/** Every database as a schema of one source. */
async function loadAllInOne(): Promise<void> {
  const all = Object.values(sets).flat();
  const inSchema = (db: string): string =>
    `CREATE SCHEMA ${db}; SET search_path = ${db}; ${readScript(data, db).replace(/\b(public|consumer_div)\./g, `${db}.`)};`;
  const url = await postgres.create("all_in_one", all.map(inSchema).join("\n"));
  await product.admin.must("PUT", "/sources/all", { url });
  for (const db of all) await teach(product, "all", db, db, readLesson(data, db));
}

async function systemsFor(db: string, url: string, schema: string): Promise<[string, System][]> {
  const lesson = readLesson(data, db);
  if (chosen.includes("askwarden")) {
    await product.admin.must("PUT", `/sources/${db}`, { url });
    await teach(product, db, db, schema, lesson);
  }
  const baselines = await openBaselines({
    db,
    url,
    schema,
    lesson,
    modelUrl: board.modelUrl,
    context: options.context,
  });
  return chosen.map((name) => {
    if (!isOurs(name)) return [name, baselines[name as BaselineName]];
    const label = options.without ? `${name} without ${options.without}` : name;
    return [label, (...asked) => askAskwarden(product, name === "askwarden" ? db : "all", ...asked)];
  });
}
