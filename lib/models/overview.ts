import { totalmem } from "node:os";
import { config } from "@/lib/config";
import { type ActiveModel, stateOf } from "./active-model";
import { remedyFor } from "./context-size";
import { type ListedModel, type ModelList, modelList, namesInUse, type Routing } from "./model-list";
import { isRemote, type ModelSettings } from "./model-settings";

export type ModelView = {
  name: string;
  settings: ModelSettings;
  hasKey: boolean;
  remote: boolean;
  /** Only for a model that is in use. */
  status?: ActiveModel;
  /** Set once the model has turned out to take less than its settings say. */
  shortContext?: { tokens: number; remedy: string };
};

export type Overview = {
  models: ModelView[];
  routing: Routing;
  environment: { isSet: boolean; problem?: string };
  memoryBytes: number;
};

/** What an admin sees of the models. It holds no key. */
export async function overview(): Promise<Overview> {
  const list = await modelList();
  return {
    models: list.models.map((model) => viewOf(model, list)),
    routing: list.routing,
    environment: { isSet: ![undefined, "none"].includes(config().model), problem: list.problem },
    memoryBytes: Math.min(totalmem(), process.constrainedMemory() || Infinity),
  };
}

function viewOf(model: ListedModel, list: ModelList): ModelView {
  const { name, settings, hasKey } = model;
  const status = namesInUse(list.routing).includes(name) ? stateOf(model, list) : undefined;
  const tokens = status?.state === "ready" ? status.contextTokens : model.contextTokens;
  const shortContext = tokens < settings.contextTokens ? { tokens, remedy: remedyFor(settings) } : undefined;
  return { name, settings, hasKey, remote: isRemote(settings), status, shortContext };
}
