import type { ToolDefinition } from "../prompt";

/** A message as chat templates take it. */
export type TemplateMessage = {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  tool_calls?: { type: "function"; function: { name: string; arguments: Record<string, unknown> } }[];
};

export type Job = { messages: TemplateMessage[]; tools: ToolDefinition[]; maxTokens: number };

export type Loaded = {
  contextTokens: number;
  /** Its chat template has a notation for tools that we can read back. */
  knowsTools: boolean;
};

export type Generated = {
  text: string;
  cutOff: boolean;
  promptTokens: number;
  /** How many of the prompt's tokens were still in the context from the call before. */
  cachedTokens: number;
  completionTokens: number;
};

export type Result = ({ type: "generated" } & Generated) | { type: "too-long" };

export type ToWorker = { type: "generate"; job: Job } | { type: "stop" };

/** The worker first sends `loaded` or `failed`, and then one message for each job, stopped or not. */
export type FromWorker = ({ type: "loaded" } & Loaded) | Result | { type: "failed"; reason: string };
