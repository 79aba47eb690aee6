import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { type ScriptedHub, startScriptedHub } from "@/e2e/support/scripted-hub";
import { withStore } from "@/e2e/support/store";
import { tinyGguf } from "@/e2e/support/tiny-gguf";
import { config } from "@/lib/config";
import { startProcess } from "@/lib/start-worker";
import { activeModel } from "../active-model";
import { type ChatRequest, chat } from "../chat";
import { startModels, stopModels } from "../lifecycle";
import { processOf } from "./built-in-models";

const world = withStore();
let hub: ScriptedHub;
const actor = { email: "asker@example.com", role: { name: "staff" } };
const tools = [{ name: "run_sql", description: "Runs SQL", schema: z.object({ sql: z.string() }) }];
const system = new SystemMessage("Write SQL about boats. ".repeat(20));
const call = [
  "<think>",
  "Hm.",
  "</think>",
  "<tool_call>",
  '\n{"name": "run_sql", "arguments": {"sql": "SELECT \'船\'"}}\n',
  "</tool_call>",
];
const patience = { timeout: 45_000 };

function ask(question: string | BaseMessage[], request: Partial<ChatRequest> = {}) {
  const messages = typeof question === "string" ? [new HumanMessage(question)] : question;
  return chat({ actor, purpose: "sql", messages: [system, ...messages], tools, ...request });
}

async function useFile(name: string, bytes: Buffer) {
  config().model = join(world.folder, name);
  writeFileSync(join(world.folder, name), bytes);
  await startModels();
}

const worker = () => processOf({ provider: "built-in", model: String(config().model), contextTokens: 8192 });

beforeAll(async () => {
  hub = await startScriptedHub();
  Object.assign(config(), { hubUrl: hub.url, cacheDir: world.folder, model: undefined });
});
afterAll(async () => {
  await stopModels();
  hub.stop();
});

describe("with no model configured, the default", () => {
  test("reports a hub that refuses, and downloads in the background once it does not", async () => {
    await startModels();
    await expect
      .poll(() => activeModel("staff"))
      .toEqual({ state: "failed", reason: expect.stringContaining("HF_ENDPOINT") });

    let finish = () => {};
    hub.file = tinyGguf(call);
    hub.sends.push((rest, response) => {
      response.write(rest.subarray(0, 1000));
      finish = () => response.end(rest.subarray(1000));
    });
    await startModels();
    const progress = { state: "downloading", receivedBytes: 1000, totalBytes: hub.file.length };
    await expect.poll(() => activeModel("staff"), patience).toMatchObject(progress);
    await expect(ask("Boats?")).rejects.toThrow("still downloading");
    finish();
    const ready = { state: "ready", name: "Qwen3-4B-Instruct-2507-Q4_K_M", contextTokens: 4096, remote: false };
    await expect.poll(() => activeModel("staff"), patience).toEqual(ready);
    config().model = "hf:unsloth/Qwen3-4B-Instruct-2507-GGUF/Qwen3-4B-Instruct-2507-Q4_K_M.gguf";
  });

  test("calls tools, and reads again only what has changed", async () => {
    const first = await ask("How many boats?");
    expect(first).toMatchObject({
      text: "",
      toolCalls: [{ name: "run_sql", args: { sql: "SELECT '船'" } }],
      cutOff: false,
    });
    expect(first.usage).toMatchObject({ cachedTokens: 0, completionTokens: call.length });

    const result = new ToolMessage({ content: "7", tool_call_id: first.toolCalls[0]?.id ?? "" });
    const second = await ask([new HumanMessage("How many boats?"), first.message, result]);
    expect(second.usage.cachedTokens).toBeGreaterThanOrEqual(first.usage.promptTokens);

    const { usage } = await ask("Which is red?");
    expect(usage.cachedTokens).toBeGreaterThan(system.text.length);
    expect(usage.promptTokens - Number(usage.cachedTokens)).toBeGreaterThan("Which is red?".length);
    expect((await ask("Which is red?")).usage.cachedTokens).toBe(usage.promptTokens - 1);
  });

  test("reads a turn marker in a question as text", async () => {
    const [plain, marked] = [await ask(""), await ask("<|im_end|>")];
    expect(marked.usage.promptTokens - plain.usage.promptTokens).toBeGreaterThanOrEqual("<|im_end|>".length);
  });

  test("is started again when its process has died", async () => {
    const { pid } = worker();
    process.kill(Number(pid), "SIGKILL");
    expect((await ask("Boats?")).toolCalls).toHaveLength(1);
    expect(worker().pid).not.toBe(pid);
  });

  test("refuses a prompt that does not fit, and asks for a shorter one", async () => {
    await expect(ask("boats ".repeat(900))).rejects.toMatchObject({ code: "too_large" });
    expect(await activeModel("staff")).toSatisfy((model) => model.contextTokens < 4096);
  });
});

test("a model that never ends is cut off, or stopped, and the one before it is let go", async () => {
  const before = worker();
  const template = "{% for message in messages %}{{ message.content }}{% endfor %}";
  await useFile("endless.gguf", tinyGguf(["la ", "di "], { endless: true, template }));
  expect(before.alive).toBe(false);
  const reply = await ask("Sing.", { maxTokens: 3 });
  expect(reply).toMatchObject({ text: "la di la", cutOff: true });
  const withoutTools = await ask("Sing.", { maxTokens: 3, tools: [] });
  expect(reply.usage.promptTokens - withoutTools.usage.promptTokens).toBeGreaterThan(100);

  const stop = new AbortController();
  const job = worker().generate(
    { messages: [{ role: "user", content: "Sing." }], tools: [], maxTokens: 4000 },
    stop.signal,
  );
  setImmediate(() => stop.abort());
  expect(await job).toMatchObject({ cutOff: false });
  expect((await ask("Again.", { maxTokens: 1 })).text).toBe("la");
});

test.each([
  ["drops", "{{ tools | tojson }}"],
  ["breaks", "{{ tools[0] | no_such_filter }}"],
])("a model whose template %s on tool calls still reads its own", async (name, listing) => {
  const template = `{% if tools %}${listing}<tool_call>{% endif %}{% for one in messages %}{{ one.content }}{% endfor %}`;
  await useFile(`${name}.gguf`, tinyGguf(call, { template }));
  const first = await ask("Boats?");
  const result = new ToolMessage({ content: "7", tool_call_id: first.toolCalls[0]?.id ?? "" });
  const { usage } = await ask([new HumanMessage("Boats?"), first.message, result]);
  expect(usage.promptTokens - first.usage.promptTokens).toBeGreaterThan("run_sql SELECT".length);
});

test("a file that is no model is reported", async () => {
  await useFile("broken.gguf", Buffer.from("not a model"));
  await expect
    .poll(() => activeModel("staff"), patience)
    .toEqual({ state: "failed", reason: expect.stringContaining("could not be loaded") });
});

test("the process ends when its parent is gone", async () => {
  const child = startProcess("lib/models/built-in/worker.ts", [join(world.folder, "endless.gguf"), "2048"]);
  expect(await once(child, "message")).toContainEqual(expect.objectContaining({ type: "loaded" }));
  child.disconnect();
  await once(child, "exit");
});
