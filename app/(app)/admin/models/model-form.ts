import type { ModelView } from "@/lib/models/overview";
import { type PresetName, presets } from "./presets";

export const numberFields = ["contextTokens", "concurrency", "inputPrice", "outputPrice", "timeoutSeconds"] as const;

/** The dialog's fields, as typed. */
export type ModelForm = Record<(typeof numberFields)[number] | "url" | "model" | "key" | "extraFields", string> & {
  provider: PresetName;
  relays: boolean;
  dropKey: boolean;
};

export function formOf(start: ModelView | PresetName): ModelForm {
  const provider = typeof start === "string" ? start : start.settings.provider;
  const defaults = {
    ...presets[provider],
    extraFields: {},
    inputPrice: 0,
    outputPrice: 0,
    timeoutSeconds: 300,
    relays: false,
  };
  const values = typeof start === "string" ? defaults : { ...defaults, ...start.settings };
  return {
    provider,
    url: values.url,
    model: values.model,
    key: "",
    dropKey: false,
    relays: values.relays,
    extraFields: Object.keys(values.extraFields).length > 0 ? JSON.stringify(values.extraFields, null, 2) : "",
    contextTokens: String(values.contextTokens),
    concurrency: String(values.concurrency),
    inputPrice: String(values.inputPrice),
    outputPrice: String(values.outputPrice),
    timeoutSeconds: String(values.timeoutSeconds),
  };
}

export function draftOf(form: ModelForm): object {
  const { provider, model, relays } = form;
  if (provider === "built-in") return { settings: { provider, model, contextTokens: Number(form.contextTokens) } };
  const numbers = Object.fromEntries(numberFields.map((field) => [field, Number(form[field])]));
  return {
    settings: { provider, model, url: form.url.trim(), relays, extraFields: extraFieldsOf(form), ...numbers },
    key: form.key.trim() || (form.dropKey ? null : undefined),
  };
}

/** Undefined unless the text is empty or a JSON object. */
export function extraFieldsOf({ extraFields }: ModelForm): object | undefined {
  try {
    const value = JSON.parse(extraFields.trim() || "{}");
    return value && typeof value === "object" && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
