import { z } from "zod";
import type { Caller, Details } from "@/lib/audit/event";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { encrypt } from "@/lib/store/encryption";
import { writeSetting } from "@/lib/store/settings";
import { store } from "@/lib/store/store";
import { isOnDisk } from "./built-in/built-in-models";
import { forgetContext } from "./context-size";
import { startModels } from "./lifecycle";
import { environmentName, type ListedModel, modelList, namesInUse, type Routing, routingKey } from "./model-list";
import { isBuiltIn, type ModelSettings, modelSettings } from "./model-settings";

// The others are addresses under /api/v1/models.
const reservedNames = [environmentName, "active", "retry", "routing", "test"];

export const modelName = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,63}$/, "must be up to 64 lower-case letters, digits and hyphens");

export const modelDraft = z.strictObject({
  settings: modelSettings,
  /** Left out, the saved key is kept. Null is no key. */
  key: z
    .string()
    .trim()
    .regex(/^[!-~]{1,4096}$/, "must be letters, digits and signs, with no spaces")
    .nullable()
    .optional(),
});
export type ModelDraft = z.infer<typeof modelDraft>;

export async function saveModel(
  name: string,
  draft: ModelDraft & { makeDefault?: boolean },
  actor: Caller,
): Promise<void> {
  if (reservedNames.includes(name)) throw new AppError("invalid", `The name ${name} is reserved.`);
  const { settings, makeDefault = false } = draft;
  if (isBuiltIn(settings) && !settings.model.startsWith("hf:") && !isOnDisk(settings)) {
    throw new AppError("invalid", `The server has no file ${settings.model}.`);
  }
  const { models, routing } = await modelList();
  const saved = models.find((model) => model.name === name);
  const key = keyFor(draft, saved);
  // The key is always written with its address, so that two admins saving at once cannot mix them up.
  const row = { settings, key: key === undefined ? null : encrypt(key) };
  const change = { before: saved && forLog(saved.settings), after: forLog(settings), makeDefault };

  await applyChange(actor, { action: "model.save", subject: name, ...change, newKey: Boolean(draft.key) }, async () => {
    await store().model.upsert({ where: { name }, create: { name, ...row }, update: row });
    await forgetContext(settings);
    if (makeDefault) await writeSetting(routingKey, { ...routing, defaultModel: name });
  });
}

export async function deleteModel(name: string, actor: Caller): Promise<void> {
  const { models, routing } = await modelList();
  const saved = models.find((model) => model.name === name && name !== environmentName);
  if (!saved) throw new AppError("not_found", `There is no saved model named ${name}.`);
  // Falling back to another model could send questions off this machine without anyone having chosen that.
  const isDefault = routing.defaultModel === name;
  const hasFallback = models.some((model) => model.name === environmentName);
  if (Object.values(routing.roles).includes(name) || (isDefault && hasFallback)) {
    throw new AppError("conflict", "This model is in use.", "First choose another as the default, or for its roles.");
  }
  const details = { action: "model.delete", subject: name, before: forLog(saved.settings) };
  await applyChange(actor, details, async () => {
    if (isDefault) await writeSetting(routingKey, { ...routing, defaultModel: environmentName });
    await store().model.deleteMany({ where: { name } });
  });
}

export async function saveRouting(after: Routing, actor: Caller): Promise<void> {
  const { models, routing: before } = await modelList();
  const known = [environmentName, ...models.map((model) => model.name)];
  const unknown = namesInUse(after).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new AppError("invalid", `There is no model named ${unknown}.`);
  await applyChange(actor, { action: "model.routing", before, after }, () => writeSetting(routingKey, after));
}

/** A saved key goes only to the address that it was entered for, or editing the address would be a way to read it. */
export function keyFor({ settings, key }: ModelDraft, saved: ListedModel | undefined): string | undefined {
  if (isBuiltIn(settings) || key === null) return undefined;
  if (key !== undefined || !saved?.hasKey) return key;
  if (!isBuiltIn(saved.settings) && saved.settings.url === settings.url) return saved.readKey();
  throw new AppError("invalid", "The address has changed, so the saved key is not used.", "Enter the key again.");
}

async function applyChange(actor: Caller, details: Details, write: () => Promise<unknown>): Promise<void> {
  await audited({ actor, kind: "admin", details }, write);
  await startModels();
}

/** An extra field may hold a gateway's credential, so only the names are logged. */
function forLog(settings: ModelSettings): Details {
  return isBuiltIn(settings) ? settings : { ...settings, extraFields: Object.keys(settings.extraFields) };
}
