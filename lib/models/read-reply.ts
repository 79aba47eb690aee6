import { randomBytes } from "node:crypto";
import { AIMessage, type AIMessageChunk } from "@langchain/core/messages";
import { parseArguments } from "./call-notations";
import { type Prompt, sizeOf } from "./prompt";
import { textOf } from "./text-of";
import { estimateTokens } from "./tokens";
import { withoutReasoning } from "./without-reasoning";
import { writtenCalls } from "./written-calls";

export type ToolCall = {
  id: string;
  name: string;
  /** Undefined if what the model wrote is not a JSON object. */
  args: Record<string, unknown> | undefined;
};

export type Reply = {
  /** The prose, without reasoning or tool calls. */
  text: string;
  toolCalls: ToolCall[];
  /** To append to the history. It carries what the provider wants back. */
  message: AIMessage;
  /** The reply stopped at the token limit. */
  cutOff: boolean;
  /** `cachedTokens` is the part of the prompt that the model did not have to read again, where it says. */
  usage: { promptTokens: number; completionTokens: number; cachedTokens?: number };
};

type StreamedCall = { id?: string; index?: number; name: string; json: string };

/** Joins a model's stream into one reply, whichever way it expressed its reasoning and its tool calls. */
export function readReply(chunks: AIMessageChunk[], prompt: Prompt): Reply {
  const content = chunks.map(textOf).join("");
  const { text, calls: written } = writtenCalls(withoutReasoning(content), prompt.tools);
  const streamed = streamedCalls(chunks);
  const native = streamed.map(({ id, name, json }) => ({ id, name, args: parseArguments(json) }));
  const toolCalls = withDistinctIds(native.length > 0 ? native : written);
  const reasoning = reasoningFields(chunks);
  const output = chunks.findLast((chunk) => chunk.response_metadata.output)?.response_metadata.output;
  const usage = chunks.findLast((chunk) => chunk.usage_metadata)?.usage_metadata;
  const generated = [content, ...Object.values(reasoning), ...streamed.map((call) => call.json)].join("");

  return {
    text,
    toolCalls,
    message: new AIMessage({
      content: text,
      // Servers refuse a history whose arguments are not JSON.
      tool_calls: toolCalls.map((call) => ({ ...call, args: call.args ?? {} })),
      additional_kwargs: reasoning,
      // The Responses API takes its own items back, but they lack any call that was only written in the text.
      response_metadata: output && written.length === 0 ? { output } : {},
    }),
    cutOff: chunks.some(({ response_metadata: end }) => end.finish_reason === "length" || end.status === "incomplete"),
    usage: {
      promptTokens: usage?.input_tokens || sizeOf(prompt),
      completionTokens: usage?.output_tokens || estimateTokens(generated),
      cachedTokens: usage?.input_token_details?.cache_read,
    },
  };
}

export const reasoningKeys = ["reasoning_content", "reasoning"];

function reasoningFields(chunks: AIMessageChunk[]): Record<string, string> {
  const fields: Record<string, string> = {};
  for (const chunk of chunks) {
    for (const key of reasoningKeys) {
      const piece = chunk.additional_kwargs[key];
      if (typeof piece === "string") fields[key] = (fields[key] ?? "") + piece;
    }
  }
  return fields;
}

/** LangChain's own joining completes half-written JSON, which would turn a query that was cut short into another. */
function streamedCalls(chunks: AIMessageChunk[]): StreamedCall[] {
  const calls: StreamedCall[] = [];
  for (const { id, index, name, args } of chunks.flatMap((chunk) => chunk.tool_call_chunks ?? [])) {
    const open = calls.findLast((call) => call.index === index);
    // Some servers give every call the same index, or none.
    const startsAnother = name && (id !== open?.id || !id) && open?.json.trimEnd().endsWith("}");
    if (open && !startsAnother && !(name && open.name && name !== open.name)) {
      open.name ||= name ?? "";
      open.json += args ?? "";
    } else {
      calls.push({ id, index, name: name ?? "", json: args ?? "" });
    }
  }
  return calls;
}

function withDistinctIds(calls: (Omit<ToolCall, "id"> & { id?: string })[]): ToolCall[] {
  const used = new Set<string>();
  return calls.map(({ id: given, name, args }) => {
    // Nine letters and digits is the one form that every chat template accepts.
    const id = given && !used.has(given) ? given : randomBytes(5).toString("hex").slice(1);
    used.add(id);
    return { id, name: name || "unnamed", args };
  });
}
