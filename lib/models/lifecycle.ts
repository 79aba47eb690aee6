import { log } from "@/lib/log";
import { keepBuiltIn } from "./built-in/built-in-models";
import { modelList, namesInUse } from "./model-list";
import { turnOffTracing } from "./no-tracing";

/**
 * Starts downloading and loading the built-in models that are in use, without waiting for them, and lets go of those
 * that no longer are. Called at start-up and after every change of the settings.
 */
export async function startModels(): Promise<void> {
  turnOffTracing();
  const { models, routing, problem } = await modelList();
  if (problem) log().warn(problem);
  const inUse = models.filter((model) => namesInUse(routing).includes(model.name));
  await keepBuiltIn(inUse.flatMap(({ settings }) => (settings.provider === "built-in" ? [settings] : [])));
}

export async function stopModels(): Promise<void> {
  await keepBuiltIn([]);
}
