"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Field } from "@/app/_ui/field";
import { Input, Textarea } from "@/app/_ui/input";
import { SaveForm } from "@/app/_ui/save-form";
import { Switch } from "@/app/_ui/switch";
import type { SourceOverview } from "@/lib/sources/overview";
import { sourceMessages } from "../messages";
import { sourcePath } from "../source-path";

export function SettingsForm({ source }: { source: SourceOverview }): ReactNode {
  const t = useText(sourceMessages);

  async function save(fields: FormData): Promise<void> {
    await api("PATCH", sourcePath(source.name), {
      description: fields.get("description"),
      functions: String(fields.get("functions")).match(/[^\s,]+/g) ?? [],
      keepValuesLocal: fields.has("keepValuesLocal"),
    });
  }

  return (
    <SaveForm onSave={save} className="max-w-2xl gap-5">
      <Field label={t("about")} hint={t("aboutHint")}>
        <Input name="description" maxLength={500} autoComplete="off" defaultValue={source.description} />
      </Field>
      <div>
        <Switch
          name="keepValuesLocal"
          label={t("settings.keepLocal")}
          defaultChecked={source.keepValuesLocal}
          className="font-medium"
        />
        <p className="text-muted text-xs">{t("settings.keepLocalHint")}</p>
      </div>
      <Field label={t("settings.functions")} hint={t("settings.functionsHint")}>
        <Textarea
          name="functions"
          spellCheck={false}
          defaultValue={source.functions.join("\n")}
          className="font-mono"
        />
      </Field>
    </SaveForm>
  );
}
