import { builtInState } from "./built-in/built-in-models";
import type { DownloadProgress } from "./download-progress";
import { type ListedModel, type ModelList, modelList, modelOfRole } from "./model-list";
import { isRemote, nameOf } from "./model-settings";

export type ActiveModel =
  /** `remote`: prompts leave this machine. */
  | { state: "ready"; name: string; contextTokens: number; remote: boolean }
  | { state: "none" }
  | ({ state: "downloading"; name: string } & DownloadProgress)
  | { state: "failed"; reason: string };

/** The model that answers for a role, and whether it can yet. No call is made to find out. */
export async function activeModel(roleName: string): Promise<ActiveModel> {
  const list = await modelList();
  return stateOf(modelOfRole(list, roleName), list);
}

export function stateOf(model: ListedModel | undefined, { problem }: ModelList): ActiveModel {
  if (!model) return problem ? { state: "failed", reason: problem } : { state: "none" };
  const { settings, contextTokens } = model;
  const ready = { state: "ready", name: nameOf(settings), contextTokens, remote: isRemote(settings) } as const;
  if (settings.provider !== "built-in") return ready;

  const local = builtInState(settings);
  if (local.state === "downloading") return { ...local, name: ready.name };
  if (local.state === "failed") return local;
  return { ...ready, contextTokens: Math.min(contextTokens, local.contextTokens ?? contextTokens) };
}
