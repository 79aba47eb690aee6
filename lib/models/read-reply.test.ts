import { AIMessageChunk } from "@langchain/core/messages";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { definitionOf } from "./prompt";
import { readReply } from "./read-reply";

const schema = z.object({ sql: z.string(), limit: z.number().optional() });
const tools = [definitionOf({ name: "run_sql", description: "", schema })];

function read(...pieces: string[]) {
  const chunks = pieces.map((content) => new AIMessageChunk({ content }));
  const { text, toolCalls } = readReply(chunks, { messages: [], tools, maxTokens: 100 });
  return { text, calls: toolCalls.map(({ name, args }) => ({ name, args })) };
}

const json = '{"name": "run_sql", "arguments": {"sql": "SELECT 1"}}';
const call = { name: "run_sql", args: { sql: "SELECT 1" } };

test.each([
  ["<think>maybe SELECT 1</think>Seven.", "Seven."],
  ["maybe\n```sql\nSELECT 1\n```\n</think>\n\nSeven.", "Seven."],
  ["<think>```sql\nSELECT 1\n```", ""],
  [`<think>${json}</think>Seven.`, "Seven."],
  ["Well. <Thinking>a</Thinking>Seven.<think>b</think>", "Well. Seven."],
  ["[THINK]a[/THINK]Seven.", "Seven."],
])("reasoning is dropped from %j", (content, text) => {
  expect(read(...content)).toEqual({ text, calls: [] });
});

test.each([
  json,
  `<tool_call>\n${json}\n</tool_call>`,
  `<tool_call>${json}`,
  `<tool_call>\n{${json}}\n</tool_call>`,
  `<tools>\n${json}\n</tools>`,
  `\`\`\`json\n${json}\n\`\`\``,
  `\`\`\`xml\n<function_call>${json}</function_call>\n\`\`\``,
  `[TOOL_CALLS][${json}]`,
  '[TOOL_CALLS]run_sql[ARGS]{"sql": "SELECT 1"}',
  '<|python_tag|>{"type": "function", "name": "run_sql", "parameters": {"sql": "SELECT 1"}}',
  '{"action": "run_sql", "action_input": {"sql": "SELECT 1"}}',
  'Action:\n```\n{"action": "run_sql", "action_input": "SELECT 1"}\n```',
  'Action: run_sql\nAction Input: {"sql": "SELECT 1"}',
  '{"tool": "run_sql", "sql": "SELECT 1"}',
  '{"sql": "SELECT 1"}',
  '{"tool_calls": [{"function": {"name": "run_sql", "arguments": "{\\"sql\\": \\"SELECT 1\\"}"}}]}',
  "<tool_call>\n<function=run_sql>\n<parameter=sql>\nSELECT 1\n</parameter>\n</function>\n</tool_call>",
  '<function=run_sql>{"sql": "SELECT 1"}</function>',
  'run_sql\n{\n"sql": "SELECT 1"\n}',
  'run_sql(sql="SELECT 1")',
  "[run_sql(sql='SELECT 1')]",
  '```python\nrun_sql(\n  sql = "SELECT 1",\n)\n```',
  "<tool_call>run_sql(sql=SELECT 1)</tool_call>",
])("%j is a call, and no answer", (content) => {
  expect(read(content)).toEqual({ text: "", calls: [call] });
});

test.each([
  '{"name": "run_sql", "arguments": {"sql": "SELECT 1',
  '{"arguments": {"sql": "SELECT "a""}, "name": "run_sql"}',
  "{'name': 'run_sql', 'arguments': {'sql': 'SELECT 1'}}",
  '<tool_call>{"name": "run_sql", "arguments": [1]}</tool_call>',
  "<tool_call><function=run_sql><parameter=sql>SELECT 1 WHERE",
  'run_sql("SELECT 1")',
])("%j is a call whose arguments cannot be read", (content) => {
  expect(read(content)).toEqual({ text: "", calls: [{ name: "run_sql", args: undefined }] });
});

test("calls written as in Python get the types of their parameters, and keep their texts", () => {
  expect(
    read(String.raw`[run_sql(sql=012345, limit=2), run_sql(sql='SELECT (\'a\', "b=1")', limit="3")]`).calls,
  ).toEqual([
    { name: "run_sql", args: { sql: "012345", limit: 2 } },
    { name: "run_sql", args: { sql: `SELECT ('a', "b=1")`, limit: 3 } },
  ]);
});

test("several calls, prose beside them, a misspelt tool and a final answer", () => {
  const tagged = `<tool_call>${json}</tool_call>`;
  expect(read(`Let me look.\n${tagged}\n${tagged}`)).toEqual({ text: "Let me look.", calls: [call, call] });
  expect(read(`<tool_call>${json.slice(0, -1)}</tool_call>\n${tagged}`).calls[0]).toEqual({ name: "run_sql" });
  expect(read("<tool_call>run it</tool_call>")).toEqual({ text: "", calls: [{ name: "unnamed" }] });
  expect(read('{"name": "show_tabels", "arguments": {}}').calls).toEqual([{ name: "show_tabels", args: {} }]);
  expect(read('{"action": "Final Answer", "action_input": "Seven."}')).toEqual({ text: "Seven.", calls: [] });
});

test.each([
  "The boats are in the table `vessels`.",
  'I used run_sql(sql="SELECT 1").',
  'run_sql(sql="SELECT count(*) FROM boats WHERE',
  "count(boats)",
  'The row is {"name": "Laptop", "stock": 50}.',
  'The last event is {"action": "login", "input": "password"}.',
  "The tag `<think>` occurs in it, and {braces} too.",
  `\`\`\`sql\nSELECT * FROM logs WHERE body = '${json}' OR body LIKE '%</think>%'\n\`\`\``,
])("%j is left as it is", (content) => {
  expect(read(content)).toEqual({ text: content, calls: [] });
});

test("whatever a query holds, it comes through a written call unchanged", async () => {
  const unit = fc.constantFrom(
    "<think>",
    "</think>",
    "</tool_call>",
    "<tool_call>",
    "```",
    "`",
    '"',
    "\\",
    "{",
    "]",
    "\n",
    "船",
    "a ",
  );
  const wrap = fc.constantFrom("$", "<tool_call>\n$\n</tool_call>", "```json\n$\n```");
  const property = fc.property(fc.string({ unit }), wrap, (sql, form) => {
    const content = form.replace("$", () => JSON.stringify({ name: "run_sql", arguments: { sql } }));
    expect(read(content)).toEqual({ text: "", calls: [{ name: "run_sql", args: { sql } }] });
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
