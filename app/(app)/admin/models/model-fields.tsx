"use client";

import type { ChangeEvent, ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Checkbox } from "@/app/_ui/checkbox";
import { Field } from "@/app/_ui/field";
import { Input, Select, Textarea } from "@/app/_ui/input";
import type { ModelView } from "@/lib/models/overview";
import { fieldMessages } from "./field-messages";
import { extraFieldsOf, formOf, type ModelForm } from "./model-form";
import { type PresetName, presets } from "./presets";

type Props = { form: ModelForm; saved?: ModelView; onChange: (form: ModelForm) => void };
type TextField = Exclude<keyof ModelForm, "provider" | "relays" | "dropKey">;
type Binding = { value: string; onChange: (event: ChangeEvent<{ value: string }>) => void };

const azureAddress = "https://RESOURCE.openai.azure.com/openai/v1";

export function ModelFields({ form, saved, onChange }: Props): ReactNode {
  const t = useText(fieldMessages);
  const { provider } = form;
  const isBuiltIn = provider === "built-in";
  const hasSavedKey = saved?.hasKey === true;
  const keepsKey = hasSavedKey && "url" in saved.settings && saved.settings.url === form.url.trim() && !form.dropKey;
  const mustRetype = hasSavedKey && !keepsKey && !form.dropKey;
  const keyHint = mustRetype ? "keyAgain" : "keyHint";
  const modelLabel = provider === "azure" ? "deployment" : "model";

  function bind(field: TextField): Binding {
    return { value: form[field], onChange: (event) => onChange({ ...form, [field]: event.target.value }) };
  }

  return (
    <>
      <Field label={t("provider")} hint={t(`about.${provider === "llama.cpp" ? "llamaCpp" : provider}`)}>
        <Select value={provider} onChange={(event) => onChange(formOf(event.target.value as PresetName))}>
          {Object.entries(presets).map(([name, { label }]) => (
            <option key={name} value={name}>
              {label ?? t(name === "other" ? "other" : "builtIn")}
            </option>
          ))}
        </Select>
      </Field>
      {!isBuiltIn && (
        <Field label={t("url")}>
          <Input
            type="url"
            required
            placeholder={provider === "azure" ? azureAddress : "https://…/v1"}
            {...bind("url")}
          />
        </Field>
      )}
      <div className={isBuiltIn ? "grid gap-4" : "grid gap-4 sm:grid-cols-[2fr_1fr]"}>
        <Field label={t(isBuiltIn ? "file" : modelLabel)}>
          <Input required spellCheck={false} autoComplete="off" {...bind("model")} />
        </Field>
        <Field label={t("contextTokens")}>
          <Input type="number" required min={2048} max={10_000_000} {...bind("contextTokens")} />
        </Field>
      </div>
      {!isBuiltIn && (
        <>
          <Field label={t("key")} hint={t(keepsKey ? "keyKept" : keyHint)}>
            <Input
              type="password"
              autoComplete="new-password"
              required={presets[provider].needsKey && !hasSavedKey}
              {...bind("key")}
            />
          </Field>
          {hasSavedKey && (
            <Checkbox
              label={t("dropKey")}
              checked={form.dropKey}
              onCheckedChange={(on) => onChange({ ...form, dropKey: on })}
            />
          )}
          <details onInvalid={(event) => event.currentTarget.setAttribute("open", "")}>
            <summary className="cursor-pointer text-muted">{t("more")}</summary>
            <div className="mt-4 grid gap-4 sm:grid-cols-2">
              <Field label={t("inputPrice")} hint={t("priceHint")}>
                <Input type="number" min={0} step="any" {...bind("inputPrice")} />
              </Field>
              <Field label={t("outputPrice")} hint={t("priceHint")}>
                <Input type="number" min={0} step="any" {...bind("outputPrice")} />
              </Field>
              <Field label={t("concurrency")} hint={t("concurrencyHint")}>
                <Input type="number" required min={1} max={256} {...bind("concurrency")} />
              </Field>
              <Field label={t("timeoutSeconds")} hint={t("timeoutHint")}>
                <Input type="number" required min={1} max={3600} {...bind("timeoutSeconds")} />
              </Field>
              <Field
                label={t("extraFields")}
                hint={t("extraHint")}
                error={!extraFieldsOf(form) && t("extraMalformed")}
                className="sm:col-span-2"
              >
                <Textarea
                  className="font-mono"
                  spellCheck={false}
                  placeholder='{"chat_template_kwargs": {"enable_thinking": false}}'
                  {...bind("extraFields")}
                />
              </Field>
              <Checkbox
                className="sm:col-span-2"
                label={t("relays")}
                checked={form.relays}
                onCheckedChange={(on) => onChange({ ...form, relays: on })}
              />
            </div>
          </details>
        </>
      )}
    </>
  );
}
