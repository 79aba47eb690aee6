import { z } from "zod";
import { httpUrl, isLoopback } from "@/lib/net/address";

export const providers = ["openai", "azure", "deepseek", "ollama", "vllm", "llama.cpp", "other"] as const;

const reservedFields = ["model", "messages", "input", "tools", "stream", "n"];
const contextTokens = z.int().min(2048).max(10_000_000);
const price = z.number().min(0).max(100_000).default(0);

const builtIn = z.strictObject({
  provider: z.literal("built-in"),
  /** A GGUF file's path, or `hf:owner/repository/file.gguf`. */
  model: z
    .string()
    .trim()
    .max(1000)
    .regex(
      /^hf:(\w[\w.+-]*\/){2,}\w[\w.+-]*\.gguf$|^(?!hf:).+\.gguf$/i,
      "must be a .gguf file or hf:owner/repository/file.gguf",
    ),
  contextTokens: contextTokens.default(8192),
});

const endpoint = z.strictObject({
  provider: z.enum(providers),
  model: z.string().trim().min(1).max(200),
  url: httpUrl
    .max(1000)
    .refine(
      (url) => !URL.canParse(url) || !holdsSecret(new URL(url)),
      "must not hold a password or key; use the key field",
    ),
  contextTokens: contextTokens.default(32_768),
  extraFields: z
    .record(z.string(), z.json())
    .refine((fields) => reservedFields.every((name) => !(name in fields)), `must not set ${reservedFields.join(", ")}`)
    .default({}),
  /** For a million tokens. */
  inputPrice: price,
  outputPrice: price,
  /** Calls at once; the others queue. */
  concurrency: z.int().min(1).max(256).default(16),
  /** How long the server may stay silent. */
  timeoutSeconds: z.int().min(1).max(3600).default(300),
  /** The address is on this machine, but passes prompts on to another. */
  relays: z.boolean().default(false),
});

export const modelSettings = z.discriminatedUnion("provider", [builtIn, endpoint]);
export type ModelSettings = z.infer<typeof modelSettings>;
export type BuiltInSettings = z.infer<typeof builtIn>;
export type EndpointSettings = z.infer<typeof endpoint>;

export const builtInModels = {
  standard: "hf:unsloth/Qwen3-4B-Instruct-2507-GGUF/Qwen3-4B-Instruct-2507-Q4_K_M.gguf",
  small: "hf:Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF/qwen2.5-coder-1.5b-instruct-q4_k_m.gguf",
};

/** The name that askers and the audit log see. A file's folder is not their business. */
export function nameOf(settings: ModelSettings): string {
  return settings.provider === "built-in" ? settings.model.replace(/^.*[\\/]|\.gguf$/gi, "") : settings.model;
}

/** Whether prompts leave this machine. */
export function isRemote(settings: ModelSettings): boolean {
  if (settings.provider === "built-in") return false;
  // Ollama passes a model tagged "cloud" on to its own servers.
  return settings.relays || !isLoopback(settings.url) || /[:-]cloud$/.test(settings.model);
}

export function isBuiltIn(settings: ModelSettings): settings is BuiltInSettings {
  return settings.provider === "built-in";
}

/** Equal for two settings that mean the same model on the same server. */
export function identityOf(settings: ModelSettings): string {
  return settings.provider === "built-in" ? settings.model : `${settings.model} at ${settings.url}`;
}

function holdsSecret(url: URL): boolean {
  return Boolean(url.username || url.password) || [...url.searchParams.keys()].some((key) => /key|token/i.test(key));
}
