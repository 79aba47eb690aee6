import { expect, test } from "@playwright/test";
import { type ApiClient, apiClient } from "./support/api-client";
import { type Cluster, clusterSecret, startCluster } from "./support/cluster";
import { expectNothingLost, keepAsking } from "./support/keep-asking";
import { answerOrders, northTotal, ordersQuestion, ordersRole, ordersScript } from "./support/orders";
import { findProgram, installLine } from "./support/programs";
import { runEvents } from "./support/run-events";
import { type ScriptedModel, startScriptedModel } from "./support/scripted-model";

test.skip(!findProgram("postgres"), installLine("postgres"));
test.skip(!findProgram("nginx"), installLine("nginx"));
test.describe.configure({ mode: "serial" });

let model: ScriptedModel;
let cluster: Cluster;
let people = 0;

const question = { question: ordersQuestion };
const everyColumn = { source: "sales", sql: "SELECT * FROM orders LIMIT 1" };

/** One person's clients: of each replica, and of nginx. */
async function addPerson(policy: object = {}): Promise<Record<"a" | "b" | "any", ApiClient> & { role: string }> {
  const role = `role-${++people}`;
  await cluster.admin.must("PUT", `/roles/${role}`, { ...ordersRole, ...policy });
  await cluster.admin.must("PUT", `/users/${role}@example.com`, { role, attributes: { region: "North" } });
  const { token } = await cluster.admin.must("POST", `/users/${role}@example.com/tokens`, {});
  const [a, b] = cluster.replicas.map(({ url }) => apiClient(url, token));
  return { a, b, any: apiClient(cluster.url, token), role };
}

test.beforeAll(async () => {
  test.setTimeout(240_000);
  model = await startScriptedModel();
  cluster = await startCluster(2, { ...model.env, ASKWARDEN_DRAIN_SECONDS: "30" });
  await cluster.admin.must("PUT", "/sources/sales", { url: await cluster.postgres.create("sales", ordersScript) });
});
test.beforeEach(() => model.script(answerOrders));
test.afterAll(async () => {
  await cluster?.stop();
  await model.stop();
});

test("a limit is shared", async () => {
  const { a, b } = await addPerson({ questionsPerMinute: 3 });
  const replies = await Promise.all([a, b, a, b, a, b].map((replica) => replica.call("POST", "/ask", question)));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 200, 200, 429, 429, 429]);
});

test("a policy or a skill that is changed on one replica holds on the other's next request", async () => {
  const { b, role } = await addPerson();
  const { admin } = cluster.replicas[0];
  expect((await b.must("POST", "/sql", everyColumn)).columns).toHaveLength(3);
  const sources = { sales: { tables: { "public.orders": { hiddenColumns: ["region"] } } } };
  await admin.must("PUT", `/roles/${role}`, { ...ordersRole, sources });
  expect((await b.must("POST", "/sql", everyColumn)).columns).toHaveLength(2);

  for (const [sql, value] of Object.entries({ "min(id)": "1", "max(id)": "1000" })) {
    const files = {
      "SKILL.md": "---\nname: ids\ndescription: Order numbers\n---\nOrder numbers.",
      "skill.yaml": `source: sales\nqueries: [{questions: [Which number is it], sql: SELECT ${sql} FROM orders}]`,
    };
    await admin.must("PUT", "/skills/ids", { files });
    expect((await b.must("POST", "/ask", { question: "Which number is it" })).results[0].rows).toEqual([[value]]);
  }
});

test("a stream resumes on the other replica, and Stop works from there", async () => {
  const { a, b } = await addPerson();
  model.script(answerOrders, { hang: true });
  const begun = runEvents(a, "/ask", { body: question });
  const { value: first } = await begun.next();
  await begun.return(undefined);

  const seen = [];
  for await (const event of runEvents(b, `/runs/${first.runId}/events`, { after: first.id })) {
    seen.push(event);
    if (event.type !== "result") continue;
    await model.received(2);
    await b.must("POST", `/runs/${first.runId}/cancel`);
  }
  expect(seen[0].id).toBe(first.id + 1);
  expect(seen.at(-1).answer).toMatchObject({ status: "cancelled", results: [{ rows: [[northTotal]] }] });
  await model.requests[1].closed;
});

test("killing a replica under load loses nothing that was answered, and nginx goes on", async () => {
  const { a, any } = await addPerson();
  model.script({ hang: true });
  const { value: orphan } = await runEvents(a, "/ask", { body: question }).next();
  await model.received();
  model.script(answerOrders);

  const load = keepAsking(any);
  await load.answers(15);
  await cluster.replicas[0].stop("SIGKILL");
  await load.answers(15);
  expect(load.failures.length).toBeLessThanOrEqual(load.askers);
  await expectNothingLost(await load.stop(), any, cluster.admin);

  // Rather than wait for the half minute of silence after which a run is given up.
  await cluster.postgres.query("store", `UPDATE runs SET "heartbeatAt" = now() - interval '1 minute'`);
  const events = [];
  for await (const event of runEvents(any, `/runs/${orphan.runId}/events`)) events.push(event);
  expect(events.at(-1).answer.status).toBe("failed");
});

test("the store and a source restart under load, and it recovers by itself", async () => {
  const { any } = await addPerson();
  const load = keepAsking(any);
  await load.answers(10);
  await cluster.postgres.restart();
  await load.answers(15);
  await expectNothingLost(await load.stop(), any, cluster.admin);
  expect((await fetch(`${cluster.url}/api/health`)).status).toBe(200);
});

test("replicas roll to a new secret under load: SIGTERM drains, and no question fails", async () => {
  const ASKWARDEN_SECRET = "the secret that replaces the first one";
  // The survivor of the kill needs the new secret as its second before anything is written with it.
  await cluster.revive(0, { ASKWARDEN_SECOND_SECRET: ASKWARDEN_SECRET });
  const { b, any } = await addPerson();
  const load = keepAsking(any, 3);
  await load.answers(5);

  const leaving = cluster.replicas[1];
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  model.script((request) => (request.text.includes("Slowly") ? held.then(() => answerOrders) : answerOrders));
  const slow = b.must("POST", "/ask", { question: `Slowly: ${ordersQuestion}` });
  await expect.poll(() => model.requests.some(({ text }) => text.includes("Slowly"))).toBe(true);
  const stopped = leaving.stop();
  await expect.poll(() => leaving.output()).toContain('"msg":"Stopping"');
  release();
  expect((await slow).status).toBe("answered");
  await stopped;

  await cluster.revive(1, { ASKWARDEN_SECRET, ASKWARDEN_SECOND_SECRET: clusterSecret });
  expect(cluster.replicas[1].output()).not.toContain("has been rotated");
  await load.answers(10);
  await cluster.replicas[0].stop();
  await expect.poll(() => cluster.replicas[1].output(), { timeout: 30_000 }).toContain("has been rotated");
  await load.answers(5);
  await expectNothingLost(await load.stop(), any, cluster.admin);
  expect(load.failures).toEqual([]);
});
