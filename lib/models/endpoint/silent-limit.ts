import type { AIMessageChunk } from "@langchain/core/messages";
import type { EndpointSettings } from "../model-settings";
import { type Prompt, sizeOf } from "../prompt";
import { textOf } from "../text-of";
import { fewestTokens } from "../tokens";

const smallestContext = 2048;
const refuseLongPrompts = ["openai", "azure", "deepseek", "vllm"];

/**
 * The server's real context size, if its own count shows that it read only part of the prompt. Ollama does that
 * without an error: it drops the oldest messages, and then cuts what is left to its context or, in later versions, to
 * a few tokens over half of it.
 */
export function silentLimit(settings: EndpointSettings, prompt: Prompt, chunks: AIMessageChunk[]): number | undefined {
  const read = chunks.findLast((chunk) => chunk.usage_metadata)?.usage_metadata?.input_tokens ?? 0;
  const estimate = sizeOf(prompt);
  if (read < smallestContext / 2 || estimate <= Math.max(read, smallestContext)) return undefined;

  const roundSize = Math.max(smallestContext, 2 ** Math.ceil(Math.log2(read)));
  const isTelltale = roundSize - read <= 1 || (read - roundSize / 2 <= 4 && estimate > roundSize);
  const wasCutToSize = isTelltale && !refuseLongPrompts.includes(settings.provider);
  const tooFew = read < fewestTokens(prompt.messages.map(textOf).join("\n"));
  if (!wasCutToSize && !tooFew) return undefined;
  return roundSize < estimate ? roundSize : read;
}
