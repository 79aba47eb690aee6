import { type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { runSql, type ScriptedModel, startScriptedModel } from "@/e2e/support/scripted-model";
import { withStore } from "@/e2e/support/store";
import { config } from "@/lib/config";
import { log } from "@/lib/log";
import { encrypt } from "@/lib/store/encryption";
import { writeSetting } from "@/lib/store/settings";
import { store } from "@/lib/store/store";
import { activeModel } from "./active-model";
import { type ChatRequest, chat } from "./chat";
import { routingKey } from "./model-list";

withStore();
let server: ScriptedModel;
let count = 0;
const key = "sk-very-secret-key";
const actor = { email: "asker@example.com", role: { name: "staff" } };
const tools = [{ name: "run_sql", description: "Runs SQL", schema: z.object({ sql: z.string() }) }];
const question = [new SystemMessage("Be brief."), new HumanMessage("How many boats?")];
const ask = (request: Partial<ChatRequest> = {}) =>
  chat({ actor, purpose: "sql", messages: question, tools, ...request });
const atOnce = { "retry-after": "0" };
const delta = (fields: object, finish_reason?: string) => ({ choices: [{ index: 0, delta: fields, finish_reason }] });

/** A new model name each time, so that nothing learnt in one test reaches the next. */
async function use(settings = {}, routing = {}) {
  const name = `team-main-${++count}`;
  const data = { name, key: encrypt(key), settings: { provider: "other", model: name, url: server.url, ...settings } };
  await store().model.create({ data });
  await writeSetting(routingKey, { defaultModel: name, ...routing });
  return name;
}

async function afterCall(): Promise<BaseMessage[]> {
  const { message, toolCalls } = await ask();
  return [...question, message, new ToolMessage({ content: "7", tool_call_id: toolCalls[0]?.id ?? "" })];
}

async function lastEvent() {
  const event = await store().auditEvent.findFirstOrThrow({ orderBy: { seq: "desc" } });
  const payloads = await store().auditPayload.findMany({ where: { seq: { in: [event.seq, event.lastSeq] } } });
  return Object.assign({ outcome: event.outcome, runId: event.runId }, ...payloads.map((row) => JSON.parse(row.text)));
}

beforeAll(async () => {
  server = await startScriptedModel();
});
afterAll(() => server.stop());
beforeEach(async () => {
  await use();
});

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

describe("a server that", () => {
  test("refuses temperature and max_tokens is asked without them from then on", async () => {
    server.script(({ body }) => {
      if ("max_tokens" in body)
        return { status: 400, error: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead." };
      return "temperature" in body
        ? { status: 400, error: "Unsupported value: 'temperature' does not support 0" }
        : "Fine.";
    });
    expect((await ask()).text).toBe("Fine.");
    await ask();
    expect(server.requests).toHaveLength(4);
    expect(server.requests[3]?.body.max_completion_tokens).toBe(1024);
  });

  test("takes tools only on the Responses API gets them there, with its reasoning back and the extra fields", async () => {
    const extraFields = {
      chat_template_kwargs: { enable_thinking: false },
      reasoning: { effort: "low" },
      prompt_cache_key: "ours",
    };
    await use({ extraFields });
    const error = "Function tools with reasoning_effort are not supported in /v1/chat/completions. Use /v1/responses.";
    server.script({ status: 400, error }, { calls: [runSql("SELECT 1")], reasoning: "sealed" }, "Seven.");
    expect((await ask({ messages: await afterCall() })).text).toBe("Seven.");
    expect(server.requests[2]).toMatchObject({ path: "/v1/responses", tools: ["run_sql"], body: { store: false } });
    expect(server.requests[2]?.body.input).toMatchObject([
      { role: "system" },
      { role: "user" },
      { type: "reasoning", encrypted_content: "sealed" },
      { type: "function_call", arguments: '{"sql":"SELECT 1"}' },
      { type: "function_call_output", output: "7" },
    ]);
    for (const request of server.requests) expect(request.body).toMatchObject(extraFields);
  });

  test("wants its reasoning_content back gets it", async () => {
    server.script({ calls: [runSql("SELECT 1")], reasoning: "Count the boats." }, "Seven.");
    await ask({ messages: await afterCall() });
    expect(server.requests[1]?.messages[2]?.reasoning_content).toBe("Count the boats.");
  });

  test.each([
    ["The `reasoning_content` in the thinking mode must be passed back to the API.", undefined, ""],
    ["property 'reasoning_content' is unsupported", "Hm.", undefined],
  ])("says %s is obeyed", async (error, reasoning, sent) => {
    server.script({ calls: [runSql("SELECT 1")], reasoning }, { status: 400, error }, "Seven.");
    await ask({ messages: await afterCall() });
    expect(server.requests[2]?.messages[2]?.reasoning_content).toBe(sent);
  });

  test("refuses response_format is never sent one", async () => {
    server.script(({ body }) => (body.response_format ? { status: 400 } : runSql("SELECT 1")));
    expect((await ask()).toolCalls).toMatchObject([{ args: { sql: "SELECT 1" } }]);
  });

  test("has no tool calling is told of the tools in the prompt", async () => {
    const written = '<tool_call>\n{"name": "run_sql", "arguments": {"sql": "SELECT 1"}}\n</tool_call>';
    server.script((request) =>
      request.tools.length > 0 ? { status: 400, error: "gemma does not support tools" } : written,
    );
    await ask({ messages: await afterCall() });
    expect(server.requests.at(-1)?.messages).toEqual([
      { role: "system", content: expect.stringContaining('"name": "run_sql"') },
      { role: "user", content: "How many boats?" },
      { role: "assistant", content: written },
      { role: "user", content: "<tool_response>\n7\n</tool_response>" },
    ]);
  });

  test("spends the whole reply on reasoning is given room for it", async () => {
    server.script(({ body }) => (Number(body.max_tokens) > 2000 ? "Seven." : { reasoning: "Hm", cutOff: true }));
    expect((await ask()).text).toBe("Seven.");
  });
});

describe("a long prompt", () => {
  const messages = [new HumanMessage("how many red boats were sold in the north ".repeat(1000))];

  test.each([
    [{ text: "From half a prompt.", promptTokens: 4096 }, 4096],
    [{ text: "From its second half.", promptTokens: 4098 }, 8192],
    [{ text: "Without the history.", promptTokens: 3000 }, 4096],
    [{ status: 400, error: "This model's maximum context length is 8192 tokens. Reduce max_tokens." }, 8192],
    [{ status: 400, error: "request (9010 tokens) exceeds the available context size (6144 tokens)" }, 6144],
  ])("answered with %j gives no reply, and teaches the size", async (reply, contextTokens) => {
    const warn = vi.spyOn(log(), "warn").mockImplementation(() => {});
    server.script(reply);
    await expect(ask({ messages })).rejects.toMatchObject({ code: "too_large" });
    expect(await activeModel("staff")).toMatchObject({ contextTokens });
    expect(warn).toHaveBeenCalledWith(expect.stringContaining("OLLAMA_CONTEXT_LENGTH"));
    await expect(ask({ messages })).rejects.toMatchObject({ code: "too_large" });
    expect(server.requests).toHaveLength(1);
    warn.mockRestore();
  });

  test("that was read whole is answered, in Chinese too", async () => {
    server.script({ text: "Fine.", promptTokens: 9010 }, { text: "好。", promptTokens: 3500 });
    expect((await ask({ messages })).text).toBe("Fine.");
    expect((await ask({ messages: [new HumanMessage("去年各个地区的销售额是多少？".repeat(500))] })).text).toBe("好。");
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
