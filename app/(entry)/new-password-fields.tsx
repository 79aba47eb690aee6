"use client";

import { type ReactNode, useRef } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Field } from "@/app/_ui/field";
import { Input } from "@/app/_ui/input";
import { passwordLength } from "@/lib/access/password-length";
import { entryMessages } from "./messages";

/** A form's `password`, typed twice. The browser holds the form back until the two agree. */
export function NewPasswordFields(): ReactNode {
  const t = useText(entryMessages);
  const first = useRef<HTMLInputElement>(null);
  const second = useRef<HTMLInputElement>(null);
  const shared = { type: "password", autoComplete: "new-password", required: true, onChange: compare };

  function compare(): void {
    second.current?.setCustomValidity(first.current?.value === second.current.value ? "" : t("mismatch"));
  }

  return (
    <>
      <Field label={t("newPassword")} hint={t("passwordHint", { min: passwordLength.min })}>
        <Input {...shared} ref={first} name="password" minLength={passwordLength.min} maxLength={passwordLength.max} />
      </Field>
      <Field label={t("repeatPassword")}>
        <Input {...shared} ref={second} />
      </Field>
    </>
  );
}
