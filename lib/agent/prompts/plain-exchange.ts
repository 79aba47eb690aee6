import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";

/** The exchange for a model that was offered no tools: each query as the block that it wrote, each reply as a turn. */
export function plainExchange(exchange: BaseMessage[]): BaseMessage[] {
  const plain: BaseMessage[] = [];
  for (const message of exchange) {
    if (AIMessage.isInstance(message)) {
      const blocks = (message.tool_calls ?? []).map(({ args }) => `\`\`\`sql\n${args.sql}\n\`\`\``);
      plain.push(new AIMessage([message.text, ...blocks].filter(Boolean).join("\n")));
      continue;
    }
    // Many chat templates insist that the user and the assistant take turns.
    const earlier = plain.at(-1)?.type === "human" ? plain.pop() : undefined;
    plain.push(new HumanMessage(earlier ? `${earlier.text}\n\n${message.text}` : message.text));
  }
  return plain;
}
