"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Field } from "@/app/_ui/field";
import { Input, Textarea } from "@/app/_ui/input";
import { sourceMessages } from "./messages";

export function AddressFields({ label }: { label: string }): ReactNode {
  const t = useText(sourceMessages);
  return (
    <>
      <Field label={label} hint={t("addressHint")}>
        <Input
          name="url"
          required
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          placeholder="postgres://login:password@host:5432/database"
          className="font-mono"
        />
      </Field>
      <details>
        <summary className="cursor-pointer text-muted">{t("privateCa")}</summary>
        <Field label={t("ca")} className="mt-3">
          <Textarea name="ca" spellCheck={false} placeholder="-----BEGIN CERTIFICATE-----" className="font-mono" />
        </Field>
      </details>
    </>
  );
}

export function addressIn(fields: FormData): { url: string; ca?: string } {
  return { url: String(fields.get("url")), ca: String(fields.get("ca")).trim() || undefined };
}
