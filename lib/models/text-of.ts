import type { BaseMessage } from "@langchain/core/messages";

/** `message.text` runs every provider's translator and parses the tool calls, each time that it is read. */
export function textOf(message: BaseMessage): string {
  return typeof message.content === "string" ? message.content : message.text;
}
