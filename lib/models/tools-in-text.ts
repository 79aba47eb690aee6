import { AIMessage, type BaseMessage, HumanMessage, SystemMessage } from "@langchain/core/messages";
import type { Prompt, ToolDefinition } from "./prompt";

/**
 * The same prompt for a model that is given only text. Tools, calls and results are written in the Hermes notation,
 * which many open models know.
 */
export function withToolsInText({ messages, tools, maxTokens }: Prompt): Prompt {
  const [first] = messages;
  const hasSystem = first?.type === "system";
  const system = [hasSystem ? first.text : "", tools.length > 0 ? describeTools(tools) : ""].filter(Boolean);
  const written: BaseMessage[] = system.length > 0 ? [new SystemMessage(system.join("\n\n"))] : [];

  for (const message of messages.slice(hasSystem ? 1 : 0)) {
    if (AIMessage.isInstance(message)) {
      const calls = (message.tool_calls ?? []).map(({ name, args }) =>
        tagged("tool_call", spaced({ name, arguments: args })),
      );
      written.push(new AIMessage([message.text, ...calls].filter(Boolean).join("\n")));
      continue;
    }
    const text = message.type === "tool" ? tagged("tool_response", message.text) : message.text;
    // Many chat templates insist that the user and the assistant take turns.
    const earlier = written.at(-1)?.type === "human" ? written.pop() : undefined;
    written.push(new HumanMessage(earlier ? `${earlier.text}\n${text}` : text));
  }
  return { messages: written, tools: [], maxTokens };
}

function describeTools(tools: ToolDefinition[]): string {
  return [
    "These tools are available:",
    tagged("tools", tools.map(spaced).join("\n")),
    "To use one, reply with a block of this form, and wait for its result:",
    tagged("tool_call", '{"name": "the tool", "arguments": {"a parameter": "its value"}}'),
  ].join("\n");
}

function tagged(tag: string, body: string): string {
  return `<${tag}>\n${body}\n</${tag}>`;
}

/** JSON with a space after each colon and comma, as models write it, so that an earlier call matches the cache. */
function spaced(value: unknown): string {
  return JSON.stringify(value).replace(/("(?:[^"\\]|\\.)*")|[:,]/g, (found, quoted) => quoted ?? `${found} `);
}
