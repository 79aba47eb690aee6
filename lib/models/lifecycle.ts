import { log } from "@/lib/log";
import { releaseAllBut, startBuiltIn } from "./built-in/built-in-models";
import { type ModelList, modelList, namesInUse } from "./model-list";
import { type BuiltInSettings, isBuiltIn } from "./model-settings";
import { turnOffTracing } from "./no-tracing";

/**
 * Starts downloading and loading the built-in models that are in use, without waiting for them, and lets go of those
 * that no longer are. Called at start-up and after every change of the settings.
 */
export async function startModels(): Promise<void> {
  turnOffTracing();
  const list = await modelList();
  if (list.problem) log().warn(list.problem);
  const wanted = builtInInUse(list);
  await releaseAllBut(wanted);
  for (const settings of wanted) startBuiltIn(settings);
}

/** For changes that were made on another replica. */
export async function releaseUnusedModels(): Promise<void> {
  await releaseAllBut(builtInInUse(await modelList()));
}

export async function stopModels(): Promise<void> {
  await releaseAllBut([]);
}

function builtInInUse({ models, routing }: ModelList): BuiltInSettings[] {
  const inUse = models.filter((model) => namesInUse(routing).includes(model.name));
  return inUse.map((model) => model.settings).filter(isBuiltIn);
}
