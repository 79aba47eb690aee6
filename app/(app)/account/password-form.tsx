"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api, isApiError } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Field } from "@/app/_ui/field";
import { Form } from "@/app/_ui/form";
import { Input } from "@/app/_ui/input";
import { ErrorNotice } from "@/app/_ui/notice";
import { toast } from "@/app/_ui/toast";
import { useAction } from "@/app/_ui/use-action";
import { NewPasswordFields } from "@/app/(entry)/new-password-fields";
import { accountMessages } from "./messages";

export function PasswordForm({ email }: { email: string }): ReactNode {
  const t = useText(accountMessages);
  const change = useAction(async (form: HTMLFormElement) => {
    await api("PUT", "/account/password", Object.fromEntries(new FormData(form)));
    form.reset();
    toast.success(t("changed"));
  });
  const isWrong = isApiError(change.error) && change.error.code === "forbidden";
  return (
    <Form onSubmit={change.run} className="flex max-w-sm flex-col gap-4">
      <input hidden readOnly autoComplete="username" value={email} />
      <Field label={t("current")} error={isWrong && t("wrong")}>
        <Input name="current" type="password" autoComplete="current-password" required />
      </Field>
      <NewPasswordFields />
      {!isWrong && <ErrorNotice error={change.error} />}
      <Button type="submit" className="self-start" busy={change.busy}>
        {t("change")}
      </Button>
    </Form>
  );
}
