import { afterAll, beforeAll, expect, test } from "vitest";
import { describeWith } from "@/e2e/support/describe-with";
import { runSql, type ScriptedModel, startScriptedModel } from "@/e2e/support/scripted-model";
import { withStore } from "@/e2e/support/store";
import { systemActor } from "@/lib/access/actor";
import { roleSchema } from "@/lib/access/role";
import { actorOf, requireUser, saveUser } from "@/lib/access/users";
import { listEvents } from "@/lib/audit/list-events";
import { saveRole } from "@/lib/authoring/save-role";
import { config } from "@/lib/config";
import { closeSources } from "@/lib/sources/close-sources";
import { saveSource } from "@/lib/sources/registry";
import { ask, askInputSchema } from "./ask";
import { cancelRun } from "./cancel-run";
import { confirmRun } from "./confirm-run";
import { deleteConversation, findConversation, listConversations, renameConversation } from "./conversations";
import { exportResult } from "./export-result";
import { saveFeedback } from "./feedback";
import { findRun } from "./find-run";
import { followRun } from "./follow-run";
import { stopRuns } from "./live-runs";

describeWith("postgres", "runs", () => {
  const world = withStore();
  const both = { farm: { tables: { "public.goats": {}, "public.barns": {} } } };
  const barnsOnly = { farm: { tables: { "public.barns": {} } } };
  const goatNames = runSql("SELECT name FROM goats ORDER BY name");
  let model: ScriptedModel;
  let people = 0;

  beforeAll(async () => {
    model = await startScriptedModel();
    Object.assign(config(), { model: "scripted", modelUrl: model.url });
    const tables = `CREATE TABLE goats (name text); INSERT INTO goats VALUES ('Clover'), ('Nettle');
      CREATE TABLE barns (colour text); INSERT INTO barns VALUES ('red')`;
    await saveSource("farm", { url: await world.postgres.create("farm", tables) }, systemActor);
  });
  afterAll(async () => {
    await closeSources();
    await model.stop();
  });

  /** A new user with a role of their own, or the same one under a changed role. */
  async function person(policy = {}, name = `person-${++people}`) {
    await saveRole(name, roleSchema.parse({ permissions: ["ask"], sources: both, ...policy }), systemActor);
    await saveUser(`${name}@example.com`, { role: name, attributes: {} }, systemActor);
    return actorOf(await requireUser(`${name}@example.com`));
  }

  async function answer(actor, input, ...replies) {
    model.script(...replies);
    return (await ask(input, actor)).answer;
  }

  const askGoats = (actor, input = {}) =>
    answer(actor, { question: "What are the goats called?", ...input }, goatNames, "Clover and Nettle.");
  const follow = async (runId, actor, after = 0) =>
    collect(await followRun(runId, after, actor, AbortSignal.timeout(30_000)));
  const search = async (actor, text) =>
    (await listConversations({ search: text, limit: 30, offset: 0 }, actor)).conversations;
  const eventsOf = async (actor, kind) => (await listEvents({ user: actor.email, kind, limit: 50 })).events;

  async function collect(events) {
    const all = [];
    for await (const event of events) all.push(event);
    return JSON.parse(JSON.stringify(all));
  }

  async function startHanging(actor, ...first) {
    model.script(...first, { hang: true });
    const run = await ask({ question: "What are the goats called?" }, actor);
    await model.received(first.length + 1);
    for await (const { event } of run.events()) return { ...event, run };
  }

  test("a question is on record before the model is called, and its ending after", async () => {
    const actor = await person();
    let during = [];
    const peek = async () => {
      during = await eventsOf(actor, "question");
      return goatNames;
    };
    const { runId, auditId, results } = await answer(actor, { question: "Name the goats" }, peek, "Clover and Nettle.");
    expect(results[0].rows).toEqual([["Clover"], ["Nettle"]]);
    expect(during).toMatchObject([{ outcome: "started", question: "Name the goats", runId }]);
    const after = await eventsOf(actor, "question");
    expect(after).toMatchObject([
      { id: auditId, outcome: "ok", status: "answered", sources: ["farm"], usage: { modelCalls: 2 } },
    ]);
    expect(JSON.stringify(after)).not.toContain("Clover");
  });

  test("the store gives the events that the asker saw: while it runs, afterwards, and from any number", async () => {
    const actor = await person();
    model.script(goatNames, { delayMs: 600, reply: "Clover and Nettle." });
    const run = await ask({ question: "What are the goats called?" }, actor);
    const { runId } = (await run.events()[Symbol.asyncIterator]().next()).value.event;
    const [seen, followed] = await Promise.all([collect(run.events()), follow(runId, actor)]);
    expect(seen.map(({ event }) => event.type).join(" ")).toMatch(/^run (step )+result (step )+answer$/);
    expect(seen.map(({ number }) => number)).toEqual(seen.map((_, index) => index + 1));
    expect(followed).toEqual(seen);
    expect(await follow(runId, actor, 2)).toEqual(seen.slice(2));
  });

  test("nobody else reaches a conversation, run or result, not even an admin", async () => {
    const owner = await person();
    const { runId, conversationId } = await askGoats(owner);
    for (const other of [await person(), await person({ permissions: ["admin"] })]) {
      const attempts = await Promise.allSettled([
        findConversation(conversationId, other),
        renameConversation(conversationId, "Mine", other),
        deleteConversation(conversationId, other),
        ask({ question: "And then?", conversationId }, other),
        findRun(runId, other),
        follow(runId, other),
        cancelRun(runId, other),
        confirmRun(runId, other),
        saveFeedback(runId, { rating: "up" }, other),
        exportResult({ runId, result: 0, format: "csv" }, other),
      ]);
      expect(attempts.map(({ reason }) => reason?.code)).toEqual(attempts.map(() => "not_found"));
      expect(await search(other, "goats")).toEqual([]);
    }
    expect((await findConversation(conversationId, owner)).runs).toHaveLength(1);
  });

  test("a turn that the role no longer allows is withheld everywhere, and returns with the access", async () => {
    const before = await person();
    const { runId, conversationId } = await askGoats(before);
    const actor = await person({ sources: barnsOnly }, before.role.name);

    const conversation = await findConversation(conversationId, actor);
    expect(conversation).toMatchObject({ title: null, runs: [{ status: "withheld" }] });
    expect(JSON.stringify([conversation, await search(actor), await cancelRun(runId, actor)])).not.toMatch(
      /Clover|goats/,
    );
    expect((await follow(runId, actor)).map(({ event }) => event)).toEqual([{ type: "withheld" }]);
    expect([...(await search(actor, "Clover")), ...(await search(actor, "goats"))]).toEqual([]);
    await expect(exportResult({ runId, result: 0, format: "csv" }, actor)).rejects.toMatchObject({ code: "forbidden" });
    await answer(actor, { question: "And the barns?", conversationId }, runSql("SELECT colour FROM barns"), "Red.");
    expect(model.requests[0].text).not.toMatch(/Clover|goats/);

    expect((await findRun(runId, await person({}, actor.role.name))).status).toBe("answered");
  });

  test("a run under way shows nothing to an asker whose role has since changed", async () => {
    const before = await person();
    const { runId } = await startHanging(before, goatNames);
    const following = follow(runId, await person({ sources: barnsOnly }, before.role.name));
    await new Promise((resolve) => setTimeout(resolve, 500));
    await cancelRun(runId, before);
    expect(JSON.stringify(await following)).not.toMatch(/Clover|goats/);
  });

  test("a follow-up sees the turns before it, and a retry only those before what it repeats", async () => {
    const actor = await person();
    const { conversationId, runId } = await askGoats(actor);
    await askGoats(actor, { conversationId });
    expect(model.requests[0].text).toContain("ORDER BY name");
    await askGoats(actor, { conversationId, retryOf: runId });
    expect(model.requests[0].text).not.toContain("ORDER BY name");
  });

  test("Stop, deleting the conversation and shutting down each end the model's call", async () => {
    const actor = await person();
    const stopped = await startHanging(actor);
    expect((await cancelRun(stopped.runId, actor)).status).toBe("cancelled");
    await model.requests[0].closed;

    const deleted = await startHanging(actor);
    await deleteConversation(deleted.conversationId, actor);
    await Promise.all([model.requests[0].closed, deleted.run.answer]);

    const interrupted = await startHanging(actor);
    await stopRuns();
    expect((await findRun(interrupted.runId, actor)).answer).toMatchObject({
      status: "failed",
      text: expect.stringContaining("server stopped"),
    });
    expect((await eventsOf(actor, "question")).map(({ outcome }) => outcome)).toEqual([
      "failed",
      "cancelled",
      "cancelled",
    ]);
  });

  test("confirmed SQL runs once, however often it is confirmed, and never if it is turned down", async () => {
    const actor = await person({ confirmSql: true });
    const ran = async () => (await eventsOf(actor, "query")).filter(({ sql }) => sql === goatNames.input.sql);
    const turnedDown = await askGoats(actor);
    expect((await cancelRun(turnedDown.runId, actor)).status).toBe("cancelled");
    await expect(confirmRun(turnedDown.runId, actor)).rejects.toMatchObject({ code: "conflict" });

    const { status, runId } = await askGoats(actor);
    expect([status, await ran()]).toEqual(["confirm", []]);
    const clicks = await Promise.allSettled([confirmRun(runId, actor), confirmRun(runId, actor)]);
    expect(clicks.map(({ reason }) => reason?.code).sort()).toEqual(["conflict", undefined]);
    const confirmed = await clicks.find(({ value }) => value).value.answer;
    expect(confirmed).toMatchObject({ runId, status: "answered", results: [{ rows: [["Clover"], ["Nettle"]] }] });
    expect(await ran()).toHaveLength(1);
    const numbers = (await follow(runId, actor)).map(({ number }) => number);
    expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
  });

  test("past the role's rate a question is refused, on record, and no model is called", async () => {
    const actor = await person({ questionsPerMinute: 1 });
    await askGoats(actor);
    await expect(askGoats(actor)).rejects.toMatchObject({ code: "rate_limited" });
    expect(model.requests).toEqual([]);
    expect((await eventsOf(actor, "question"))[0]).toMatchObject({ outcome: "refused", rule: "rate-limit" });
  });

  test("search takes its text literally, and finds titles, questions and answers", async () => {
    const actor = await person();
    const { conversationId } = await askGoats(actor, { question: "山羊叫什么？" });
    await renameConversation(conversationId, "100% herd", actor);
    await answer(actor, { question: "Hello" }, "Hello\0 to you.");
    for (const text of ["山羊", "nettle", "% HERD", "%"]) {
      expect(await search(actor, text), text).toMatchObject([{ title: "100% herd" }]);
    }
    expect([...(await search(actor, "_")), ...(await search(actor, "\\"))]).toEqual([]);
    expect(await listConversations({ limit: 1, offset: 0 }, actor)).toMatchObject({
      conversations: [{ title: "Hello" }],
      more: true,
    });
  });

  test("feedback is kept with its run, and only its asker can give it", async () => {
    const actor = await person();
    const { runId } = await askGoats(actor);
    const feedback = { rating: "down", reason: "incomplete", comment: "One is missing" };
    await saveFeedback(runId, feedback, actor);
    await expect(saveFeedback(runId, { rating: "up" }, await person())).rejects.toMatchObject({ code: "not_found" });
    expect((await findRun(runId, actor)).feedback).toEqual(feedback);
  });

  test("an export is on record, and one of new SQL needs the permission to run it", async () => {
    const actor = await person({ maxRows: 1 });
    const { runId, results } = await askGoats(actor);
    const file = await exportResult({ runId, result: 0, format: "csv" }, actor);
    expect([file.name, file.bytes.toString()]).toEqual([
      expect.stringMatching(/first-1-rows\.csv$/),
      "\ufeffname\r\nClover\r\n",
    ]);
    const own = { source: "farm", sql: "SELECT colour FROM barns", format: "csv" };
    await expect(exportResult(own, actor)).rejects.toMatchObject({ code: "forbidden" });
    expect(await eventsOf(actor, "export")).toMatchObject([
      { outcome: "refused" },
      { outcome: "ok", queryId: results[0].auditId, rowCount: 1 },
    ]);
    expect((await exportResult(own, await person({ permissions: ["sql"] }))).bytes.toString()).toContain("red");
  });
});

test.each([
  { question: " " },
  { question: "a\0" },
  { question: "x".repeat(8001) },
  { question: "a", timeZone: "Mars/Olympus" },
])("a malformed question is turned away (%#)", (input) => expect(askInputSchema.safeParse(input).success).toBe(false));
