import { HumanMessage } from "@langchain/core/messages";
import { z } from "zod";
import type { Caller } from "@/lib/audit/event";
import { AppError } from "@/lib/errors";
import { stateOf } from "./active-model";
import { keyFor, type ModelDraft } from "./change-models";
import { chatWith, notReady } from "./chat";
import { forgetContext } from "./context-size";
import { modelList, namesInUse } from "./model-list";
import { isBuiltIn } from "./model-settings";

export type Trial = { durationMs: number; calledTool: boolean };

const messages = [new HumanMessage('Call the tool run_sql with the query "SELECT 1".')];
const tools = [{ name: "run_sql", description: "Runs a query.", schema: z.object({ sql: z.string() }) }];

/**
 * The connection test: one real call with a tool on offer, as a question makes it. `name` is the saved model that the
 * draft edits. The context size that was learnt is forgotten, so that a raised setting on the server takes effect.
 */
export async function tryModel(
  draft: ModelDraft & { name?: string },
  actor: Caller,
  signal?: AbortSignal,
): Promise<Trial> {
  const { settings, name = "" } = draft;
  const list = await modelList();
  const saved = list.models.find((model) => model.name === name);
  const key = keyFor(draft, saved);
  const model = { name, settings, contextTokens: settings.contextTokens, hasKey: Boolean(key), readKey: () => key };

  const isRunning =
    namesInUse(list.routing).includes(name) && JSON.stringify(saved?.settings) === JSON.stringify(settings);
  if (isBuiltIn(settings) && !isRunning) {
    throw new AppError("invalid", "A built-in model can be tested once it is in use.");
  }
  const state = stateOf(model, list);
  if (state.state !== "ready") throw notReady(state);

  const startedAt = performance.now();
  const request = { actor, purpose: "connection test", messages, tools, maxTokens: 128, signal };
  const reply = await chatWith(model, request, null);
  await forgetContext(settings);
  return {
    durationMs: Math.round(performance.now() - startedAt),
    calledTool: reply.toolCalls.some((call) => call.args?.sql),
  };
}
