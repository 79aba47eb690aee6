import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { AppError } from "./errors";
import { singleton } from "./singleton";

const postgresUrl = z.url({ protocol: /^postgres(ql)?$/, error: "must be a postgres:// address" });
const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http:// or https:// address" });
const secret = z.string().min(32, "must be at least 32 characters");
const wholeNumber = z.coerce.number().int().min(0);

const variables = z
  .object({
    PORT: wholeNumber.max(65_535).default(3000),
    ASKWARDEN_HOST: z.string().default("127.0.0.1"),
    ASKWARDEN_URL: httpUrl.optional(),
    ASKWARDEN_PROXIES: wholeNumber.max(10).default(0),
    ASKWARDEN_DRAIN_SECONDS: wholeNumber.max(3600).default(20),
    ASKWARDEN_HOME: z.string().default("."),
    ASKWARDEN_DATA_DIR: z.string().default(".askwarden"),
    ASKWARDEN_CACHE_DIR: z.string().optional(),
    ASKWARDEN_STORE_URL: postgresUrl.optional(),
    ASKWARDEN_FILES_URL: postgresUrl.optional(),
    ASKWARDEN_SECRET: secret.optional(),
    ASKWARDEN_SECOND_SECRET: secret.optional(),
    ASKWARDEN_MODEL: z.string().optional(),
    ASKWARDEN_MODEL_URL: httpUrl.optional(),
    ASKWARDEN_MODEL_KEY: z.string().optional(),
    ASKWARDEN_MODEL_CONTEXT: wholeNumber.min(2048).max(10_000_000).optional(),
    ASKWARDEN_EMBEDDINGS: z.string().optional(),
    ASKWARDEN_EMBEDDINGS_URL: httpUrl.optional(),
    ASKWARDEN_EMBEDDINGS_KEY: z.string().optional(),
    ASKWARDEN_EMBEDDINGS_DIMENSIONS: wholeNumber.min(1).optional(),
    ASKWARDEN_DEMO: z.stringbool().default(true),
    ASKWARDEN_TOKEN: z.string().optional(),
    ASKWARDEN_SAMPLE_ROWS: wholeNumber.max(20).default(2),
    ASKWARDEN_SAMPLE_LENGTH: wholeNumber.min(10).max(1000).default(60),
    ASKWARDEN_REFRESH_MINUTES: wholeNumber.default(60),
    ASKWARDEN_FISCAL_YEAR_START: wholeNumber.min(1).max(12).default(1),
    ASKWARDEN_MAX_STEPS: wholeNumber.min(2).max(50).default(10),
    ASKWARDEN_WITHOUT: z.enum(["focus", "mending", "doubts"]).optional(),
    ASKWARDEN_TOOLS_DIR: z.string().optional(),
    HF_ENDPOINT: httpUrl.default("https://huggingface.co"),
  })
  .refine((env) => !env.ASKWARDEN_STORE_URL || env.ASKWARDEN_SECRET, {
    path: ["ASKWARDEN_SECRET"],
    error: "is required with ASKWARDEN_STORE_URL",
  });

export type Config = {
  port: number;
  host: string;
  /** The public address, without a trailing slash. */
  url: string;
  /** How many reverse proxies stand in front, each adding to X-Forwarded-For. */
  proxies: number;
  /** How long SIGTERM waits for the work under way. */
  drainSeconds: number;
  /** Where the package is installed. */
  home: string;
  dataDir: string;
  /** Downloaded models, shared by all data folders. */
  cacheDir: string;
  storeUrl?: string;
  filesUrl?: string;
  secret?: string;
  /** Read with but never written with: the other secret, while one replaces another. */
  secondSecret?: string;
  model?: string;
  modelUrl?: string;
  modelKey?: string;
  modelContext?: number;
  embeddings?: string;
  embeddingsUrl?: string;
  embeddingsKey?: string;
  embeddingsDimensions?: number;
  demo: boolean;
  token?: string;
  sampleRows: number;
  sampleLength: number;
  /** Minutes between catalog refreshes; 0 turns the schedule off. */
  refreshMinutes: number;
  /** The month in which the fiscal year starts, 1 to 12. */
  fiscalYearStart: number;
  /** The model calls that one specialist may make for one question. */
  maxSteps: number;
  /** A part of the agent that is switched off, to measure what it is worth. */
  without?: "focus" | "mending" | "doubts";
  /** The operator's folder of function tools. */
  toolsDir?: string;
  hubUrl: string;
};

export const config = singleton("config", () => parseConfig(process.env));

export function parseConfig(environment: Record<string, string | undefined>): Config {
  const parsed = variables.safeParse(Object.fromEntries(Object.entries(environment).filter(([, value]) => value)));
  if (!parsed.success) {
    const problems = parsed.error.issues.map((issue) => `${issue.path.join()}: ${issue.message}`);
    throw new AppError("invalid", problems.join("\n"));
  }
  const env = parsed.data;
  return {
    port: env.PORT,
    host: env.ASKWARDEN_HOST,
    url: new URL(env.ASKWARDEN_URL ?? `http://${reachableHost(env.ASKWARDEN_HOST)}:${env.PORT}`).origin,
    proxies: env.ASKWARDEN_PROXIES,
    drainSeconds: env.ASKWARDEN_DRAIN_SECONDS,
    home: resolve(env.ASKWARDEN_HOME),
    dataDir: resolve(env.ASKWARDEN_DATA_DIR),
    cacheDir: resolve(
      /* turbopackIgnore: true */ env.ASKWARDEN_CACHE_DIR ?? join(userCacheFolder(environment), "askwarden"),
    ),
    storeUrl: env.ASKWARDEN_STORE_URL,
    filesUrl: env.ASKWARDEN_FILES_URL,
    secret: env.ASKWARDEN_SECRET,
    secondSecret: env.ASKWARDEN_SECOND_SECRET,
    model: env.ASKWARDEN_MODEL,
    modelUrl: env.ASKWARDEN_MODEL_URL,
    modelKey: env.ASKWARDEN_MODEL_KEY,
    modelContext: env.ASKWARDEN_MODEL_CONTEXT,
    embeddings: env.ASKWARDEN_EMBEDDINGS,
    embeddingsUrl: env.ASKWARDEN_EMBEDDINGS_URL ?? env.ASKWARDEN_MODEL_URL,
    // The chat model's key goes to the chat model's address alone.
    embeddingsKey: env.ASKWARDEN_EMBEDDINGS_KEY ?? (env.ASKWARDEN_EMBEDDINGS_URL ? undefined : env.ASKWARDEN_MODEL_KEY),
    embeddingsDimensions: env.ASKWARDEN_EMBEDDINGS_DIMENSIONS,
    demo: env.ASKWARDEN_DEMO,
    token: env.ASKWARDEN_TOKEN,
    sampleRows: env.ASKWARDEN_SAMPLE_ROWS,
    sampleLength: env.ASKWARDEN_SAMPLE_LENGTH,
    refreshMinutes: env.ASKWARDEN_REFRESH_MINUTES,
    fiscalYearStart: env.ASKWARDEN_FISCAL_YEAR_START,
    maxSteps: env.ASKWARDEN_MAX_STEPS,
    without: env.ASKWARDEN_WITHOUT,
    toolsDir: env.ASKWARDEN_TOOLS_DIR,
    hubUrl: env.HF_ENDPOINT.replace(/\/$/, ""),
  };
}

function reachableHost(host: string): string {
  if (host === "0.0.0.0" || host === "::") return "localhost";
  return host.includes(":") ? `[${host}]` : host;
}

function userCacheFolder(environment: Record<string, string | undefined>): string {
  if (process.platform === "darwin") return join(homedir(), "Library", "Caches");
  return environment.LOCALAPPDATA || environment.XDG_CACHE_HOME || join(homedir(), ".cache");
}
