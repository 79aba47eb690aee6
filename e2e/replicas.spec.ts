import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { readEvents } from "@/app/(app)/_chat/read-events";
import { startPostgres } from "./support/postgres";
import { type Product, startProduct } from "./support/product";
import { findProgram, installLine, requireProgram } from "./support/programs";
import type { ScratchDatabase } from "./support/scratch-database";
import { freePort, scratchFolder, startServer, writeScratchFiles } from "./support/scratch-server";
import { runSql, type ScriptedModel, startScriptedModel } from "./support/scripted-model";

// At 70 nginx gives up after its default minute. The usual run keeps that proportion and saves the wait.
const silenceSeconds = Number(process.env.TEST_SILENCE_SECONDS ?? 9);

let postgres: ScratchDatabase;
let model: ScriptedModel;
let first: Product;
let second: Product;
let token: string | undefined;

test.skip(!findProgram("postgres"), installLine("postgres"));

test.beforeAll(async () => {
  [postgres, model] = await Promise.all([startPostgres(), startScriptedModel()]);
  const env = {
    ...model.env,
    ASKWARDEN_STORE_URL: await postgres.create("store"),
    ASKWARDEN_SECRET: "a secret that both replicas of this test share",
    ASKWARDEN_DEMO: "false",
  };
  first = await startProduct(env);
  const url = await postgres.create("farm", "CREATE TABLE goats (name text); INSERT INTO goats VALUES ('Clover')");
  await first.admin.must("PUT", "/sources/farm", { url });
  token = (await first.addUser("admin")).api.token;
  second = await startProduct(env);
});

test.afterAll(async () => {
  await Promise.all([first?.stop(), second?.stop(), model?.stop()]);
  await postgres?.stop();
});

function call(origin: string, path: string, headers = {}, body?: object) {
  const init = body && { method: "POST", body: JSON.stringify(body) };
  return fetch(`${origin}/api/v1${path}`, { ...init, headers: { authorization: `Bearer ${token}`, ...headers } });
}

async function startRun(origin: string) {
  const response = await call(
    origin,
    "/ask",
    { accept: "text/event-stream" },
    { question: "Which table has the goats?" },
  );
  const events = readEvents(response);
  return { events, runId: (await events.next()).value.event.runId };
}

async function rest<T>(events: AsyncIterable<T>) {
  const all = [];
  for await (const event of events) all.push(event);
  return all;
}

test("a run is followed and stopped through the other replica", async () => {
  model.script(runSql("SELECT name FROM goats"), { hang: true });
  const { events, runId } = await startRun(first.url);
  await model.received(2);
  const followed = rest(readEvents(await call(second.url, `/runs/${runId}/events`, { "last-event-id": "1" })));
  expect(await (await call(second.url, `/runs/${runId}/cancel`, {}, {})).json()).toMatchObject({ status: "cancelled" });
  await model.requests[1]?.closed;
  const seen = await rest(events);
  expect(seen.at(-1)?.event).toMatchObject({ answer: { status: "cancelled" } });
  const withoutResults = (all: typeof seen) => all.filter(({ event }) => event.type !== "result");
  expect(withoutResults(await followed)).toEqual(withoutResults(seen));
});

test("behind nginx with buffering and gzip, the first step shows at once and the stream outlives a silent model", async () => {
  test.skip(!findProgram("nginx"), installLine("nginx"));
  test.slow(silenceSeconds > 30);
  const folder = scratchFolder("nginx");
  const origin = `http://127.0.0.1:${await freePort()}`;
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  writeScratchFiles(folder, {
    "nginx.conf": `daemon off; master_process off; pid nginx.pid; events {}
      http {
        access_log off; gzip on; gzip_types *; gzip_proxied any; ${temporary.join(" ")}
        proxy_read_timeout ${Math.ceil((silenceSeconds * 6) / 7)}s;
        server { listen ${new URL(origin).host}; location / { proxy_pass ${first.url}; } }
      }`,
  });
  const args = ["-p", folder.path, "-c", join(folder.path, "nginx.conf"), "-e", "stderr"];
  const stop = await startServer(requireProgram("nginx"), args, {
    ...folder.owner,
    isReady: () => fetch(`${origin}/api/health`),
  });
  try {
    let speak = (_text: string) => {};
    const reply = new Promise<string>((resolve) => {
      speak = resolve;
    });
    model.script(() => reply);
    const { events } = await startRun(origin);
    // The model has said nothing yet, so this step was not held back until the end.
    expect((await events.next()).value.event.type).toBe("step");
    setTimeout(speak, silenceSeconds * 1000, "The goats table has the names.");
    expect((await rest(events)).at(-1)?.event).toMatchObject({
      answer: { text: expect.stringContaining("goats table") },
    });
  } finally {
    await stop();
    folder.remove();
  }
});

test("a run whose server is killed is marked failed by the other, and never replayed", async () => {
  model.script({ hang: true });
  const { runId } = await startRun(first.url);
  await model.received();
  await first.stop("SIGKILL");
  // Stands for the half minute that the other replica would otherwise wait.
  await postgres.query("store", `UPDATE runs SET "heartbeatAt" = now() - interval '1 minute'`);
  const events = await rest(readEvents(await call(second.url, `/runs/${runId}/events`)));
  expect(events.at(-1)?.event).toMatchObject({ answer: { status: "failed" } });
  expect(model.requests).toHaveLength(1);
  const log = await (await call(second.url, "/audit?kind=question&limit=1")).json();
  expect(log.events).toMatchObject([{ runId, outcome: "started" }]);
});
