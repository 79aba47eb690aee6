import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import type { ChatOpenAI } from "@langchain/openai";
import { type AgentMiddleware, AIMessage, type BaseMessage, createMiddleware } from "langchain";
import type { z } from "zod";
import { writtenSql } from "@/lib/agent/written-sql";
import { config } from "@/lib/config";
import type { ToolDefinition } from "@/lib/models/prompt";
import { withToolsInText } from "@/lib/models/tools-in-text";
import { writtenCalls } from "@/lib/models/written-calls";

type Call = { name: string; args: Record<string, unknown> };

/**
 * Has the model choose in JSON of this shape, since llama.cpp lets it ramble under `tool_choice`. The agent's
 * instructions are left out: with them, a small model chooses every table.
 */
type Choose = <Shape extends z.ZodObject>(among: string, asked: string, shape: Shape) => Promise<z.infer<Shape>>;

export type Help = {
  model: ChatOpenAI;
  /** The server's chat template cannot show or read tool calls. */
  dropsTools: boolean;
  /** The agent's first calls, forced as in LangGraph's SQL tutorial: left to choose, a small model guesses the tables. */
  opening: ((choose: Choose) => Call | Promise<Call>)[];
  queryCall(sql: string): Call;
};

/** The reply, without the explanation that models add after a query, or the tool's part that they go on to play. */
export async function replyUpToCall(model: ChatOpenAI, messages: BaseMessage[]): Promise<string> {
  const { text } = await model.invoke(messages, { stop: ["\n```\n", "</tool_call>"] });
  return text.split("```").length % 2 === 0 ? `${text}\n\`\`\`` : text;
}

/**
 * Gives an agent what Askwarden has for a small model: tools in the prompt where the template lacks them, and SQL that
 * is written out taken as a call. It ends at the same number of steps, or when the model only repeats itself.
 */
export function smallModelHelp({ model, dropsTools, opening, queryCall }: Help): AgentMiddleware {
  return createMiddleware({
    name: "small-model-help",
    async wrapModelCall(request, next) {
      const messages = [request.systemMessage, ...request.messages];
      const turns = messages.filter((message) => AIMessage.isInstance(message));
      const calling = (calls: Call[]): AIMessage =>
        new AIMessage({ content: "", tool_calls: calls.map((call, at) => ({ ...call, id: `${turns.length}-${at}` })) });

      const choose: Choose = (among, asked, shape) =>
        model
          .withStructuredOutput(shape, { method: "jsonSchema" })
          .invoke(`${among}\nQuestion: ${request.messages[0]?.text}\n${asked} Reply in JSON.`);
      const forced = opening[turns.length];
      if (forced) return calling([await forced(choose)]);
      if (turns.length >= config().maxSteps) return calling([]);

      const tools = request.tools.map((tool) => convertToOpenAITool(tool) as ToolDefinition);
      const inText = withToolsInText({ messages, tools, maxTokens: 0 }).messages;
      const reply = dropsTools ? new AIMessage(await replyUpToCall(model, inText)) : await next(request);
      const { text, calls } = writtenCalls(reply.text, tools);
      const called = [...(reply.tool_calls ?? []), ...calls].map(({ name, args = {} }) => ({ name, args }));
      const wanted = called.length > 0 ? called : writtenSql(text).queries.slice(0, 1).map(queryCall);
      const made = turns.flatMap((turn) => turn.tool_calls ?? []).map(signatureOf);
      return calling(wanted.filter((call) => !made.includes(signatureOf(call))));
    },
  });
}

function signatureOf({ name, args }: Call): string {
  return JSON.stringify([name, args]).replace(/\s|;|\\n/g, "");
}
