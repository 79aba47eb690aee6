import { createHash } from "node:crypto";
import { AppError, isAppError } from "@/lib/errors";
import { log } from "@/lib/log";
import { writeSetting } from "@/lib/store/settings";
import { store } from "@/lib/store/store";
import { identityOf, type ModelSettings, nameOf } from "./model-settings";

type Learnt = { tokens: number; at: number };

const prefix = "models.context.";
// Afterwards the full size is tried again, in case the server's own setting was raised.
const keptMs = 24 * 3_600_000;
const smallest = 1024;

const remedies: Partial<Record<ModelSettings["provider"], string>> = {
  "built-in": "Use a model with a longer context, or free some memory.",
  ollama: "Raise OLLAMA_CONTEXT_LENGTH where Ollama runs.",
  vllm: "Raise vLLM's --max-model-len.",
  "llama.cpp": "Raise llama-server's --ctx-size.",
  other: "Raise the server's context size: OLLAMA_CONTEXT_LENGTH, llama-server's --ctx-size or vLLM's --max-model-len.",
};

/** The failure of a prompt that the model could not read whole. It carries the size that the model does take. */
export function contextOverflow(settings: ModelSettings, limit: number | undefined, tried = Infinity): AppError {
  // A prompt that seemed to be within the limit shows that our estimate runs low for this model's tokenizer.
  const tokens = Math.max(smallest, Math.floor(limit && limit < tried ? limit : tried * 0.8));
  const message = `The model ${nameOf(settings)} reads only about ${tokens} tokens at a time, and the prompt is longer.`;
  return Object.assign(new AppError("too_large", message, remedyFor(settings)), { tokens });
}

export function remedyFor({ provider }: ModelSettings): string {
  return remedies[provider] ?? "Use a model with a longer context.";
}

/** If `error` shows that the model's context is smaller than was thought, every replica goes by that from now on. */
export async function learnContext(settings: ModelSettings, thought: number, error: unknown): Promise<void> {
  if (!isAppError(error) || !("tokens" in error) || Number(error.tokens) >= thought) return;
  log().warn(`${error.message} Prompts are now shortened to fit. ${error.hint}`);
  await writeSetting(keyOf(settings), { tokens: Number(error.tokens), at: Date.now() } satisfies Learnt);
}

export async function forgetContext(settings: ModelSettings): Promise<void> {
  await store().setting.deleteMany({ where: { key: keyOf(settings) } });
}

/** A model's context size: as set, or as learnt if that is smaller. `stored` has the settings, by key. */
export function contextSizeOf(settings: ModelSettings, stored: Record<string, unknown>): number {
  const learnt = stored[keyOf(settings)] as Learnt | undefined;
  const isCurrent = learnt && Date.now() - learnt.at < keptMs;
  return isCurrent ? Math.min(learnt.tokens, settings.contextTokens) : settings.contextTokens;
}

function keyOf(settings: ModelSettings): string {
  return prefix + createHash("sha256").update(identityOf(settings)).digest("hex").slice(0, 16);
}
