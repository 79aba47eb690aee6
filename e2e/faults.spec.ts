import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import type { ApiClient } from "./support/api-client";
import { runCommandLine } from "./support/command-line";
import { expectNothingLost, keepAsking } from "./support/keep-asking";
import { answerOrders, northTotal, ordersQuestion, ordersRole, ordersScript } from "./support/orders";
import { startPostgres } from "./support/postgres";
import { type Product, startProduct } from "./support/product";
import { findProgram, installLine } from "./support/programs";
import { runEvents } from "./support/run-events";
import type { ScratchDatabase } from "./support/scratch-database";
import { freePort, scratchFolder } from "./support/scratch-server";
import { type ScriptedModel, startScriptedModel } from "./support/scripted-model";

// One server on an embedded store. Faults of a store on a server are in replicas.spec.ts.
test.skip(!findProgram("postgres"), installLine("postgres"));
test.describe.configure({ mode: "serial" });

let folder: ReturnType<typeof scratchFolder>;
let model: ScriptedModel;
let source: ScratchDatabase;
let product: Product;
let person: ApiClient;
let env: Record<string, string>;

const ask = () => person.must("POST", "/ask", { question: ordersQuestion });
const statusOf = async (path: string) => (await fetch(`${product.url}${path}`)).status;

/** By the source's own log of statements. */
async function expectNoQueryOffRecord(answers: number): Promise<void> {
  const ran = readFileSync(join(folder.path, "source.log"), "utf8").match(/LOG: .*sum\(/g)?.length ?? 0;
  const lines: string = await product.admin.must("GET", "/audit/lines");
  const intents = lines.split("\n").filter((line) => line.includes('"outcome":"started"') && line.includes("sum("));
  expect(ran).toBeGreaterThanOrEqual(answers);
  expect(ran).toBeLessThanOrEqual(intents.length);
}

test.beforeAll(async () => {
  test.setTimeout(240_000);
  folder = scratchFolder("faults");
  model = await startScriptedModel();
  const logging = { logging_collector: "on", log_directory: folder.path, log_filename: "source.log" };
  source = await startPostgres({ settings: () => ({ ...logging, log_statement: "all" }) });
  const place = { PORT: String(await freePort()), ASKWARDEN_DATA_DIR: join(folder.path, "data") };
  env = { ...model.env, ...place, ASKWARDEN_DEMO: "false", ASKWARDEN_DRAIN_SECONDS: "1" };
  product = await startProduct(env);
  await source.create("sales", ordersScript);
  await product.admin.must("PUT", "/sources/sales", { url: source.url("sales", "postgres:the-password") });
  person = (await product.addUser(ordersRole, { region: "North" })).api;
});
test.beforeEach(() => model.script(answerOrders));
test.afterAll(async () => {
  await product?.stop();
  await Promise.all([source.stop(), model.stop()]);
  folder.remove();
});

test("metrics count the work, name nobody, and are closed to strangers", async () => {
  await ask();
  const text = await (await product.addUser({ permissions: [] })).api.must("GET", "/metrics");
  expect(text).toContain('askwarden_events_total{kind="question",outcome="ok"} 1');
  expect(text).toContain('askwarden_request_seconds_count{method="POST",resource="ask",status="200"} 1');
  expect(text).toContain('askwarden_call_seconds_count{kind="model"} 2');
  expect(text).not.toMatch(/example\.com|sales/);
  expect(await statusOf("/api/v1/metrics")).toBe(401);
});

test("kill -9 under load loses nothing that was answered, and no query ran off the record", async () => {
  const load = keepAsking(person);
  await load.answers(20);
  await product.stop("SIGKILL");
  const answered = await load.stop();
  product = await startProduct(env);
  await expectNothingLost(answered, person, product.admin);
  await expectNoQueryOffRecord(answered.length);
});

// Elsewhere there is no way to take a running process's room away.
if (process.platform === "linux") {
  test("on a full disk it refuses, stays alive, and recovers when there is room again", async () => {
    const limitFiles = (bytes: string) => execFileSync("prlimit", ["--pid", String(product.pid), `--fsize=${bytes}:`]);
    const load = keepAsking(person, 4);
    await load.answers(5);
    limitFiles("1");
    await expect.poll(() => statusOf("/api/health")).toBe(503);
    expect(await statusOf("/api/health/live")).toBe(200);
    expect((await person.call("POST", "/sql", { source: "sales", sql: "SELECT sum(id) FROM orders" })).status).toBe(
      503,
    );
    await expect.poll(() => product.output(), { timeout: 60_000 }).toContain("could not be started again");
    limitFiles("unlimited");
    await load.answers(5);
    const answered = await load.stop();
    await expectNothingLost(answered, person, product.admin);
    await expectNoQueryOffRecord(answered.length);
  });
}

test("a model that hangs fails its question, and the next one is answered", async () => {
  const settings = { provider: "other", model: "scripted", url: model.url, timeoutSeconds: 1, concurrency: 1 };
  await product.admin.must("PUT", "/models/impatient", { settings, key: "the-model-key", makeDefault: true });
  model.script({ hang: true });
  expect((await ask()).status).toBe("failed");
  model.script(answerOrders);
  await expect.poll(async () => (await ask()).status).toBe("answered");
  await product.admin.must("PUT", "/models/routing", {});
});

test("an admin alone makes a backup while people ask", async () => {
  const file = join(folder.path, "backup.gz");
  const backUp = (token?: string) => runCommandLine(["backup", file], { ...env, ASKWARDEN_TOKEN: token });
  expect((await person.call("POST", "/backup")).status).toBe(403);
  const load = keepAsking(person, 2);
  expect(await backUp(product.admin.token)).toMatchObject({
    code: 0,
    out: expect.stringContaining("secret"),
    errors: expect.stringMatching(/Downloading [\d.]+ MB/),
  });
  await load.stop();
  expect(load.failures).toEqual([]);
  if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);
});

test("past the time to drain, SIGTERM ends a question and tells its asker; the log held no secret or row", async () => {
  model.script({ hang: true });
  const events = runEvents(person, "/ask", { body: { question: ordersQuestion } });
  await events.next();
  await model.received();
  const stopped = product.stop();
  const rest = [];
  for await (const event of events) rest.push(event);
  expect(rest.at(-1).answer.status).toBe("failed");
  await stopped;
  const secret = readFileSync(join(product.dataDir, "secret"), "utf8").trim();
  for (const text of [secret, person.token, "the-password", "the-model-key", northTotal, ordersQuestion]) {
    expect(product.output()).not.toContain(text);
  }
});
