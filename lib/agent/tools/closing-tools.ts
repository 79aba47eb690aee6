import { z } from "zod";
import type { AgentTool } from "./agent-tool";

const question = z.object({ question: z.string().min(1), choices: z.array(z.coerce.string()).optional() });
const refusal = z.object({ reason: z.string() });

export const askUser: AgentTool<z.infer<typeof question>> = {
  name: "ask_user",
  description: "Ask the person one question, with choices.",
  schema: question,
  run: async ({ question, choices }) => ({
    text: "Asked.",
    ending: { kind: "clarify", text: question, choices: choices?.slice(0, 8).map((choice) => choice.slice(0, 200)) },
  }),
};

export const decline: AgentTool<z.infer<typeof refusal>> = {
  name: "decline",
  description: "Say why the question cannot be answered.",
  schema: refusal,
  run: async ({ reason }) => ({ text: "Declined.", ending: { kind: "declined", text: reason } }),
};
