import { describe, expect, test, vi } from "vitest";
import { actor, ask, delta, key, use, withModel } from "@/e2e/support/model-calls";
import { runSql, startScriptedModel } from "@/e2e/support/scripted-model";
import { listEvents } from "@/lib/audit/list-events";
import { config } from "@/lib/config";
import { writeSetting } from "@/lib/store/settings";
import { store } from "@/lib/store/store";
import { activeModel } from "./active-model";
import { routingKey } from "./model-list";

const server = await withModel();
const atOnce = { "retry-after": "0" };

async function lastEvent() {
  const [event = {}] = (await listEvents({ limit: 1 })).events;
  const ofAnyEvent = ["id", "seq", "lastSeq", "at", "endedAt", "user", "role", "kind"];
  return Object.fromEntries(Object.entries(event).filter(([name]) => !ofAnyEvent.includes(name)));
}

describe("a call", () => {
  test("is one request, on record before it starts, with its cost and without its words", async () => {
    const model = await use({ inputPrice: 2, outputPrice: 10 });
    server.script(async () => ({ text: `It was ${(await lastEvent()).outcome}.`, promptTokens: 500 }));
    expect(await ask({ runId: "run" })).toMatchObject({ text: "It was started.", model, cutOff: false });
    expect(server.requests).toHaveLength(1);
    expect(server.requests[0]?.body).toMatchObject({ model, temperature: 0, max_tokens: 1024 });
    expect(server.requests[0]?.headers.authorization).toBe(`Bearer ${key}`);
    expect(await lastEvent()).toEqual({
      ...{ outcome: "ok", runId: "run", model, purpose: "sql", remote: false },
      ...{ promptTokens: 500, completionTokens: 20, cost: 0.0012, durationMs: expect.any(Number) },
    });
  });

  test("returns several tool calls, and never mends one that was cut short", async () => {
    server.script({ calls: [runSql("SELECT 1"), { tool: "run_sql", input: '{"sql": "SELECT 1 WHERE' }], cutOff: true });
    const { toolCalls, message, cutOff } = await ask();
    expect(toolCalls.map((call) => call.args)).toEqual([{ sql: "SELECT 1" }, undefined]);
    expect(message.tool_calls?.map((call) => call.args)).toEqual([{ sql: "SELECT 1" }, {}]);
    expect(cutOff).toBe(true);
  });

  test("drops reasoning whose tags are split across chunks", async () => {
    server.script("<think>maybe SELECT 1</think>There are boats.");
    expect(await ask()).toMatchObject({ text: "There are boats.", message: { content: "There are boats." } });
  });

  test("reads a stream with no choices, no delta, no role, and calls that share an index", async () => {
    const call = (sql: string) =>
      delta({ tool_calls: [{ index: 0, function: { name: "run_sql", arguments: { sql } } }] });
    const end = { choices: [{ finish_reason: "length" }] };
    server.script({
      events: [
        { choices: [] },
        delta({ content: "Wh" }),
        { choices: [{}] },
        delta({ content: "ole" }),
        call("a"),
        call("b"),
        end,
      ],
    });
    const reply = await ask();
    expect(reply).toMatchObject({
      text: "Whole",
      cutOff: true,
      toolCalls: [{ args: { sql: "a" } }, { args: { sql: "b" } }],
    });
    expect(new Set(reply.toolCalls.map(({ id }) => id)).size).toBe(2);
    expect(reply.usage.promptTokens).toBeGreaterThan(0);
  });

  test("takes nothing from OPENAI_* or LangSmith's variables", async () => {
    const other = await startScriptedModel();
    for (const name of ["OPENAI_BASE_URL", "OPENAI_API_BASE", "LANGSMITH_ENDPOINT"]) vi.stubEnv(name, other.url);
    for (const name of ["OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"]) vi.stubEnv(name, "foreign");
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-extra: foreign");
    vi.stubEnv("LANGSMITH_TRACING", "true");
    const ownFetch = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("no other request is expected"));
    await store().model.updateMany({ data: { key: null } });
    server.script("Fine.");
    await ask();
    expect(JSON.stringify(server.requests[0]?.headers)).not.toMatch(/foreign|authorization/);
    expect(process.env.LANGSMITH_TRACING).toBeUndefined();
    expect([other.requests, ownFetch.mock.calls]).toEqual([[], []]);
    ownFetch.mockRestore();
    vi.unstubAllEnvs();
    await other.stop();
  });

  test("reaches Azure under /openai/v1, with its own header", async () => {
    await use({ provider: "azure", url: `${new URL(server.url).origin}/?api-version=preview` });
    server.script("Fine.");
    await ask();
    const path = "/openai/v1/chat/completions?api-version=preview";
    expect(server.requests[0]).toMatchObject({ path, headers: { "api-key": key } });
  });
});

describe("a failure", () => {
  test.each([
    { status: 429 },
    { status: 429, headers: atOnce },
    { status: 503, headers: atOnce },
    { events: [delta({ content: "SELECT" })], drop: true },
    { events: [delta({ content: "SELECT" })] },
    { events: [{ error: { message: "overloaded" } }] },
  ])("such as %j is tried again", async (fault) => {
    server.script(fault, "Fine.");
    expect((await ask()).text).toBe("Fine.");
  });

  test.each([
    [{ status: 429, headers: atOnce }, "rate_limited", /rate limit/, 4],
    [{ status: 429, headers: { "retry-after": "3600" } }, "rate_limited", /rate limit/, 1],
    [{ status: 503, error: "Loading model", headers: atOnce }, "unavailable", /503.*Loading model/, 4],
    [{ status: 401, error: "Incorrect key sk-very***key" }, "unavailable", /did not accept the key \(401\)\.$/, 1],
    [{ status: 400, error: `No ${key} here` }, "unavailable", /No \[key\] here/, 1],
    [{ status: 400, error: "temperature, max_tokens" }, "unavailable", /refused/, 3],
    [{ status: 404, error: "model not found" }, "unavailable", /not found/, 1],
    [{ status: 307, headers: { location: "/v2/chat/completions" } }, "unavailable", /redirects/, 1],
  ])("that lasts, %j, is named", async (fault, code, message, requests) => {
    server.script(fault);
    await expect(ask()).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
    expect(server.requests).toHaveLength(requests);
  });

  test("to answer at all ends at the time limit", async () => {
    await use({ timeoutSeconds: 1 });
    server.script({ hang: true });
    await expect(ask()).rejects.toThrow("sent nothing for 1 seconds");
  });

  test.each([{ hang: true as const }, { status: 429, headers: { "retry-after": "30" } }])(
    "or wait, %j, ends on Stop",
    async (reply) => {
      const stop = new AbortController();
      server.script(reply);
      const asked = ask({ signal: stop.signal });
      await server.received();
      if ("status" in reply) await server.requests[0]?.closed;
      stop.abort();
      await expect(asked).rejects.toMatchObject({ code: "cancelled" });
      await server.requests[0]?.closed;
      expect([server.requests.length, (await lastEvent()).outcome]).toEqual([1, "cancelled"]);
    },
  );
});

describe("who gets which model", () => {
  test("is the role's, then the default, then the environment's", async () => {
    const special = await use({ relays: true });
    const usual = await use({}, { roles: { finance: special } });
    expect(await activeModel("finance")).toMatchObject({ name: special, remote: true });
    expect(await activeModel("constructor")).toMatchObject({ name: usual, remote: false });
    server.script("Fine.");
    await expect(ask({ actor: { ...actor, role: { name: "finance" } }, localOnly: true })).rejects.toThrow("changed");
    expect(server.requests).toEqual([]);

    await writeSetting(routingKey, {});
    await expect(ask()).rejects.toThrow("No model is set up");
    Object.assign(config(), { model: "scripted", modelUrl: server.url });
    expect((await ask()).model).toBe("scripted");
    Object.assign(config(), { model: "llama3", modelUrl: undefined });
    expect(await activeModel("staff")).toMatchObject({ state: "failed", reason: expect.stringContaining(".gguf") });
  });

  test("a day's budget holds for calls made together, for that user and that day only", async () => {
    await use({}, { dailyTokens: 100 });
    server.script({ text: "Fine.", promptTokens: 300 });
    const ends = await Promise.allSettled([ask(), ask(), ask(), ask()]);
    expect(ends.flatMap((end) => (end.status === "rejected" ? end.reason.code : []))).toEqual(
      Array(3).fill("rate_limited"),
    );
    expect(await store().tokenSpend.findMany()).toMatchObject([{ tokens: 320n }]);
    await ask({ actor: { ...actor, email: "other@example.com" } });
    await store().tokenSpend.updateMany({ data: { day: "2020-01-01" } });
    await ask();
    expect(server.requests).toHaveLength(3);
  });

  test("a busy model's callers are told their place", async () => {
    await use({ concurrency: 1 });
    const stop = new AbortController();
    server.script({ hang: true }, "Fine.");
    const first = ask({ signal: stop.signal }).catch(() => {});
    await server.received();
    const onQueued = vi.fn(() => stop.abort());
    expect((await ask({ onQueued })).text).toBe("Fine.");
    expect(onQueued.mock.calls).toEqual([[1]]);
    await first;
  });
});
