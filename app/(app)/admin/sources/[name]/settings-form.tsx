"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input, Textarea } from "@/app/_ui/input";
import { commonMessages } from "@/app/_ui/messages";
import { ErrorNotice } from "@/app/_ui/notice";
import { Switch } from "@/app/_ui/switch";
import { toast } from "@/app/_ui/toast";
import { useAction } from "@/app/_ui/use-action";
import type { SourceOverview } from "@/lib/sources/overview";
import { sourceMessages } from "../messages";
import { sourcePath } from "../source-path";

export function SettingsForm({ source }: { source: SourceOverview }): ReactNode {
  const t = useText(sourceMessages);
  const common = useText(commonMessages);
  const router = useRouter();
  const save = useAction(async (element: HTMLFormElement) => {
    const form = new FormData(element);
    await api("PATCH", sourcePath(source.name), {
      description: form.get("description"),
      functions: String(form.get("functions")).match(/[^\s,]+/g) ?? [],
      keepValuesLocal: form.has("keepValuesLocal"),
    });
    toast.success(common("saved"));
    router.refresh();
  });

  return (
    <Form onSubmit={save.run} className="flex max-w-2xl flex-col gap-5">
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
      <ErrorNotice error={save.error} />
      <Button type="submit" variant="primary" busy={save.busy} className="self-start">
        {common("save")}
      </Button>
    </Form>
  );
}
