import { randomUUID } from "node:crypto";

/** `input` is sent as JSON; a string is sent as it is, so that it can be malformed. */
export type ScriptedCall = { tool: string; input: unknown };

export type Said = {
  text?: string;
  calls?: ScriptedCall[];
  reasoning?: string;
  /** The reply stopped at the token limit. */
  cutOff?: boolean;
  promptTokens?: number;
};

const completionTokens = 20;

/** A reply as Chat Completions streams it, in pieces small enough to split any tag. */
export function completionEvents({ text = "", calls = [], reasoning = "", cutOff, promptTokens = 0 }: Said): unknown[] {
  const deltas = [
    { role: "assistant", content: "" },
    ...pieces(reasoning).map((piece) => ({ reasoning_content: piece })),
    ...pieces(text).map((piece) => ({ content: piece })),
    ...calls.flatMap((call, index) => [
      { tool_calls: [{ index, id: newId("call"), type: "function", function: { name: call.tool, arguments: "" } }] },
      ...pieces(argumentsOf(call)).map((piece) => ({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ]),
  ];
  const finished = calls.length > 0 ? "tool_calls" : "stop";
  const usage = {
    prompt_tokens: promptTokens,
    completion_tokens: completionTokens,
    total_tokens: promptTokens + completionTokens,
  };
  const head = { id: newId("chatcmpl"), object: "chat.completion.chunk", created: 1, model: "scripted" };
  return [
    ...deltas.map((delta) => ({ ...head, choices: [{ index: 0, delta, finish_reason: null }] })),
    { ...head, choices: [{ index: 0, delta: {}, finish_reason: cutOff ? "length" : finished }] },
    { ...head, choices: [], usage },
  ];
}

/** A reply as the Responses API streams it. */
export function responseEvents({ text, calls = [], reasoning, cutOff, promptTokens = 0 }: Said): unknown[] {
  const head = { id: newId("resp"), object: "response", created_at: 1, model: "scripted" };
  const events: unknown[] = [{ type: "response.created", response: { ...head, status: "in_progress", output: [] } }];
  const output: object[] = [];

  function addItem(item: object, atFirst: object, deltaType = "", whole = ""): void {
    const place = { output_index: output.length, content_index: 0 };
    events.push({ type: "response.output_item.added", ...place, item: { ...item, ...atFirst } });
    events.push(...pieces(whole).map((delta) => ({ type: deltaType, ...place, delta })));
    events.push({ type: "response.output_item.done", ...place, item });
    output.push(item);
  }

  if (reasoning) addItem({ type: "reasoning", id: newId("rs"), summary: [], encrypted_content: reasoning }, {});
  if (text) {
    const content = [{ type: "output_text", text, annotations: [] }];
    const item = { type: "message", id: newId("msg"), role: "assistant", content };
    addItem(item, { content: [] }, "response.output_text.delta", text);
  }
  for (const call of calls) {
    const whole = argumentsOf(call);
    const item = { type: "function_call", id: newId("fc"), call_id: newId("call"), name: call.tool, arguments: whole };
    addItem(item, { arguments: "" }, "response.function_call_arguments.delta", whole);
  }
  const status = cutOff ? "incomplete" : "completed";
  const usage = {
    input_tokens: promptTokens,
    output_tokens: completionTokens,
    total_tokens: promptTokens + completionTokens,
  };
  return [...events, { type: `response.${status}`, response: { ...head, status, output, usage } }];
}

function argumentsOf(call: ScriptedCall): string {
  return typeof call.input === "string" ? call.input : JSON.stringify(call.input);
}

function pieces(text: string): string[] {
  return text.match(/.{1,5}/gsu) ?? [];
}

function newId(prefix: string): string {
  return `${prefix}_${randomUUID().slice(0, 8)}`;
}
