import type { BaseMessage } from "@langchain/core/messages";
import type { Caller, Details } from "@/lib/audit/event";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { singleton } from "@/lib/singleton";
import { createTurns, type Turns } from "@/lib/turns";
import { type ActiveModel, stateOf } from "./active-model";
import { askBuiltIn } from "./built-in/ask-built-in";
import { contextOverflow, learnContext } from "./context-size";
import { reserveTokens } from "./daily-budget";
import { describeProgress } from "./download-progress";
import { askEndpoint } from "./endpoint/ask-endpoint";
import { type ListedModel, modelList, modelOfRole } from "./model-list";
import { identityOf, isRemote, type ModelSettings, nameOf } from "./model-settings";
import { turnOffTracing } from "./no-tracing";
import { type ChatTool, definitionOf, type Prompt, sizeOf } from "./prompt";
import type { Reply } from "./read-reply";

export type ChatRequest = {
  actor: Caller;
  runId?: string;
  /** For the audit log, such as "sql" or "answer". */
  purpose: string;
  messages: BaseMessage[];
  tools?: ChatTool[];
  /** The longest reply. */
  maxTokens?: number;
  /** The prompt holds values that must stay on this machine: refuse if the role's model has become a remote one. */
  localOnly?: boolean;
  signal?: AbortSignal;
  /** Called with 1 for next in line, and again whenever the place changes. Not called if the model is free. */
  onQueued?: (place: number) => void;
};
export type ChatReply = Reply & { model: string };

export const defaultReplyTokens = 1024;
const shortestReplyTokens = 128;

const queues = singleton("models.queues", () => new Map<string, Turns>());

/**
 * One audited call to the model of the actor's role. Throws `unavailable`, `rate_limited` or `cancelled`; or
 * `too_large`, after which `activeModel` gives the context size to fit the prompt to.
 */
export async function chat(request: ChatRequest): Promise<ChatReply> {
  const list = await modelList();
  const model = modelOfRole(list, request.actor.role.name);
  const state = stateOf(model, list);
  if (!model || state.state !== "ready") throw notReady(state);
  return chatWith({ ...model, contextTokens: state.contextTokens }, request, list.routing.dailyTokens);
}

export function chatWith(model: ListedModel, request: ChatRequest, dailyTokens: number | null): Promise<ChatReply> {
  const { actor, runId, purpose, signal, onQueued } = request;
  const name = nameOf(model.settings);
  const remote = isRemote(model.settings);

  async function call(): Promise<ChatReply> {
    try {
      if (remote && request.localOnly) throw new AppError("unavailable", "The model was changed. Please ask again.");
      const prompt = promptFor(model, request);
      const endTurn = await queueOf(model.settings).take(actor.email, signal, onQueued);
      const reply = await askWithinBudget(model, prompt, request, dailyTokens).finally(endTurn);
      return { ...reply, model: name };
    } catch (error) {
      if (signal?.aborted) throw new AppError("cancelled", "The question was stopped.");
      await learnContext(model.settings, model.contextTokens, error);
      throw error;
    }
  }

  const details = { model: name, purpose, remote };
  return audited({ actor, kind: "model", runId, details }, call, (reply) => usageDetails(reply, model.settings));
}

function promptFor({ settings, contextTokens }: ListedModel, request: ChatRequest): Prompt {
  const { messages, maxTokens = defaultReplyTokens } = request;
  const tools = (request.tools ?? []).map(definitionOf);
  const room = contextTokens - sizeOf({ messages, tools });
  if (room < Math.min(maxTokens, shortestReplyTokens)) throw contextOverflow(settings, contextTokens);
  return { messages, tools, maxTokens: Math.min(maxTokens, room) };
}

async function askWithinBudget(
  model: ListedModel,
  prompt: Prompt,
  request: ChatRequest,
  dailyTokens: number | null,
): Promise<Reply> {
  const { settings, contextTokens } = model;
  const { actor, signal } = request;
  const estimate = sizeOf(prompt);
  const settle = await reserveTokens(actor.email, estimate, dailyTokens);
  let spent = 0;
  try {
    turnOffTracing();
    const reply = await (settings.provider === "built-in"
      ? askBuiltIn(settings, prompt, signal)
      : askEndpoint({ settings: { ...settings, contextTokens }, key: model.readKey() }, prompt, signal));
    spent = reply.usage.promptTokens + reply.usage.completionTokens;
    return reply;
  } finally {
    // A provider bills the prompt of a call that was stopped, but not of one that it failed.
    await settle(spent || (signal?.aborted ? estimate : 0));
  }
}

function queueOf(settings: ModelSettings): Turns {
  const queue = queues().get(identityOf(settings)) ?? createTurns(1, Number.POSITIVE_INFINITY);
  queue.resize(settings.provider === "built-in" ? 1 : settings.concurrency);
  queues().set(identityOf(settings), queue);
  return queue;
}

function usageDetails({ usage }: Reply, settings: ModelSettings): Details {
  if (settings.provider === "built-in") return { ...usage, cost: 0 };
  const millionths = usage.promptTokens * settings.inputPrice + usage.completionTokens * settings.outputPrice;
  return { ...usage, cost: Math.round(millionths * 1000) / 1e9 };
}

export function notReady(model: ActiveModel): AppError {
  const hint = "An admin can choose a model on the Models page.";
  if (model.state === "failed") return new AppError("unavailable", model.reason, hint);
  if (model.state !== "downloading") return new AppError("unavailable", "No model is set up yet.", hint);
  return new AppError("unavailable", `The model is still downloading (${describeProgress(model)}).`);
}
