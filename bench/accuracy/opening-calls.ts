import type { ChatOpenAI } from "@langchain/openai";
import { type AgentMiddleware, AIMessage, createMiddleware, HumanMessage } from "langchain";
import type { z } from "zod";

/**
 * Makes an agent begin with these calls, in order, as LangGraph's SQL tutorial does: left to choose, a small model guesses
 * the tables. The model fills in the arguments, by a JSON schema, since llama.cpp lets it ramble under `tool_choice`.
 */
export function openingWith(model: ChatOpenAI, calls: Record<string, z.ZodObject | undefined>): AgentMiddleware {
  return createMiddleware({
    name: "opening-calls",
    async wrapModelCall(request, next) {
      const { systemMessage, messages, tools } = request;
      const [name, schema] = Object.entries(calls)[messages.filter(({ type }) => type === "ai").length] ?? [];
      if (!name) return next(request);
      const description = tools.find((tool) => tool.name === name)?.description;
      const prompt = [systemMessage, ...messages, new HumanMessage(`Give the arguments of ${name}. ${description}`)];
      const args = schema ? await model.withStructuredOutput(schema, { method: "jsonSchema" }).invoke(prompt) : {};
      return new AIMessage({ content: "", tool_calls: [{ id: name, name, args }] });
    },
  });
}
