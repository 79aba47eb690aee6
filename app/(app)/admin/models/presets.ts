import { builtInModels, type ModelSettings, nameOf } from "@/lib/models/model-settings";
import type { ModelView } from "@/lib/models/overview";

export type PresetName = ModelSettings["provider"];
type Preset = {
  label?: string;
  url: string;
  model: string;
  contextTokens: number;
  concurrency: number;
  needsKey?: true;
};

export const presets: Record<PresetName, Preset> = {
  "built-in": { url: "", model: builtInModels.standard, contextTokens: 8192, concurrency: 1 },
  openai: {
    label: "OpenAI",
    url: "https://api.openai.com/v1",
    model: "gpt-5.4",
    contextTokens: 128_000,
    concurrency: 16,
    needsKey: true,
  },
  azure: { label: "Azure OpenAI", url: "", model: "", contextTokens: 128_000, concurrency: 16, needsKey: true },
  deepseek: {
    label: "DeepSeek",
    url: "https://api.deepseek.com/v1",
    model: "deepseek-v4-flash",
    contextTokens: 128_000,
    concurrency: 16,
    needsKey: true,
  },
  ollama: { label: "Ollama", url: "http://127.0.0.1:11434/v1", model: "", contextTokens: 4096, concurrency: 1 },
  vllm: { label: "vLLM", url: "http://127.0.0.1:8000/v1", model: "", contextTokens: 32_768, concurrency: 16 },
  "llama.cpp": {
    label: "llama.cpp",
    url: "http://127.0.0.1:8080/v1",
    model: "default",
    contextTokens: 32_768,
    concurrency: 4,
  },
  other: { url: "", model: "", contextTokens: 32_768, concurrency: 16 },
};

/** A name to save a new model under. People see the model's own name, so they are not asked for this one. */
export function freeName(provider: PresetName, models: ModelView[]): string {
  const stem = provider.replace(".", "-");
  let name = stem;
  for (let number = 2; models.some((model) => model.name === name); number += 1) name = `${stem}-${number}`;
  return name;
}

export function labelOf({ settings }: ModelView): string {
  return settings.provider === "built-in" ? nameOf(settings) : `${settings.model} (${new URL(settings.url).host})`;
}
