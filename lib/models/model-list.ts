import { z } from "zod";
import { config } from "@/lib/config";
import { AppError } from "@/lib/errors";
import { decrypt } from "@/lib/store/encryption";
import { prepared } from "@/lib/store/prepared";
import { storePool } from "@/lib/store/store";
import { contextSizeOf } from "./context-size";
import { builtInModels, type ModelSettings, modelSettings } from "./model-settings";

/** The name of the model that ASKWARDEN_MODEL describes, or of the built-in default if that is unset. */
export const environmentName = "environment";
export const routingKey = "models.routing";

export const routingSchema = z.strictObject({
  defaultModel: z.string().max(64).default(environmentName),
  /** A model's name for each role that does not use the default. */
  roles: z.record(z.string(), z.string().max(64)).default({}),
  /** For each user. Null is no limit. */
  dailyTokens: z.int().min(1).nullable().default(null),
});
export type Routing = z.infer<typeof routingSchema>;

export type ListedModel = {
  name: string;
  settings: ModelSettings;
  /** Smaller than the setting once the server has shown that it takes less. */
  contextTokens: number;
  hasKey: boolean;
  readKey: () => string | undefined;
};

export type ModelList = {
  models: ListedModel[];
  routing: Routing;
  /** What is wrong with the environment variables. */
  problem?: string;
};

type Everything = { rows: { name: string; key: string | null; settings: unknown }[]; stored: Record<string, unknown> };

// Read before every model call, so it is one round trip.
const everything = prepared(`
  SELECT (SELECT coalesce(json_agg(models ORDER BY name), '[]') FROM models) AS rows,
    (SELECT coalesce(json_object_agg(key, value), '{}') FROM settings WHERE key LIKE 'models.%') AS stored`);

export async function modelList(): Promise<ModelList> {
  const [{ rows, stored } = { rows: [], stored: {} }] = (await storePool().query<Everything>(everything)).rows;
  const models = rows.map(({ name, key, settings }) => ({
    name,
    settings: modelSettings.parse(settings),
    hasKey: key !== null,
    readKey: () => (key === null ? undefined : unseal(name, key)),
  }));
  const { settings, problem } = fromEnvironment();
  const key = config().modelKey;
  if (settings) models.unshift({ name: environmentName, settings, hasKey: Boolean(key), readKey: () => key });
  return {
    models: models.map((model) => ({ ...model, contextTokens: contextSizeOf(model.settings, stored) })),
    routing: routingSchema.parse(stored[routingKey] ?? {}),
    problem,
  };
}

export function modelOfRole({ models, routing }: ModelList, role: string): ListedModel | undefined {
  const name = Object.hasOwn(routing.roles, role) ? routing.roles[role] : routing.defaultModel;
  return models.find((model) => model.name === name);
}

export function namesInUse(routing: Routing): string[] {
  return [routing.defaultModel, ...Object.values(routing.roles)];
}

function fromEnvironment(): { settings?: ModelSettings; problem?: string } {
  const { model, modelUrl: url, modelContext: contextTokens } = config();
  if (model === "none") return {};
  if (url && !model) return { problem: "ASKWARDEN_MODEL_URL is set, but ASKWARDEN_MODEL does not name a model there." };
  const given = url
    ? { provider: "other", model, url }
    : { provider: "built-in", model: model ?? builtInModels.standard };
  const { data, error } = modelSettings.safeParse({ ...given, contextTokens });
  if (data) return { settings: data };
  const [issue] = error.issues;
  if (issue?.path[0] === "url") return { problem: `ASKWARDEN_MODEL_URL ${issue.message}.` };
  return { problem: `ASKWARDEN_MODEL ${issue?.message}, unless it is a model's name at ASKWARDEN_MODEL_URL.` };
}

function unseal(name: string, sealed: string): string {
  try {
    return decrypt(sealed);
  } catch {
    const hint = "ASKWARDEN_SECRET has changed. An admin can enter the key again on the Models page.";
    throw new AppError("unavailable", `The key of the model ${name} cannot be read.`, hint);
  }
}
