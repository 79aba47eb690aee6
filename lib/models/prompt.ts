import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { z } from "zod";
import { textOf } from "./text-of";
import { estimateTokens } from "./tokens";

export type ChatTool = { name: string; description: string; schema: z.ZodType };

/** A tool as the OpenAI API and chat templates take it. */
export type ToolDefinition = {
  type: "function";
  function: { name: string; description: string; parameters: Record<string, unknown> };
};

export type Prompt = { messages: BaseMessage[]; tools: ToolDefinition[]; maxTokens: number };

const tokensAroundMessage = 8;
const tokensAroundTools = 100;
const jsonSchemas = new WeakMap<z.ZodType, Record<string, unknown>>();

/** About how many tokens of the context a request takes before the reply, erring high. */
export function estimatePrompt(messages: BaseMessage[], tools: ChatTool[] = []): number {
  return sizeOf({ messages, tools: tools.map(definitionOf) });
}

export function sizeOf({ messages, tools }: Pick<Prompt, "messages" | "tools">): number {
  let tokens = tools.length > 0 ? tokensAroundTools + estimateTokens(JSON.stringify(tools)) : 0;
  for (const message of messages) {
    const calls = AIMessage.isInstance(message) ? (message.tool_calls ?? []) : [];
    tokens += tokensAroundMessage + estimateTokens(textOf(message) + calls.map((call) => JSON.stringify(call)).join());
  }
  return tokens;
}

export function definitionOf({ name, description, schema }: ChatTool): ToolDefinition {
  const { $schema: _, ...parameters } =
    jsonSchemas.get(schema) ?? z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  jsonSchemas.set(schema, parameters);
  return { type: "function", function: { name, description, parameters } };
}
