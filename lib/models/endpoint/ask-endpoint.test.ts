import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { HumanMessage } from "@langchain/core/messages";
import { describe, expect, test, vi } from "vitest";
import { afterCall, ask, delta, use, withModel } from "@/e2e/support/model-calls";
import { runSql } from "@/e2e/support/scripted-model";
import { log } from "@/lib/log";
import { activeModel } from "../active-model";

const server = await withModel();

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

  test.each(["supports_tools", "supports_tool_calls"])(
    "is llama-server without %s is told of the tools in the prompt too, and a prompt with none is sent once",
    async (lacking) => {
      const bodies: string[] = [];
      const llama = createServer(async (request, response) => {
        response.setHeader("server", "llama.cpp");
        if (request.url?.startsWith("/props")) return response.end(`{"chat_template_caps": {"${lacking}": false}}`);
        bodies.push(await text(request));
        response.end(`data: ${JSON.stringify(delta({ content: `Reply ${bodies.length}.` }, "stop"))}\n\n`);
      });
      await once(llama.listen(0, "127.0.0.1"), "listening");
      await use({ url: `http://127.0.0.1:${(llama.address() as AddressInfo).port}/v1` });
      expect((await ask({ tools: [] })).text).toBe("Reply 1.");
      expect((await ask()).text).toBe("Reply 3.");
      expect(bodies[2]).toContain("<tools>");
      llama.close().closeAllConnections();
    },
  );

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
