import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageTitle } from "@/app/_i18n/page-title";
import { Field } from "@/app/_ui/field";
import { Input } from "@/app/_ui/input";
import { Notice } from "@/app/_ui/notice";
import { currentActor } from "@/lib/access/current-actor";
import { hasAdmin } from "@/lib/access/last-admin";
import { readSso } from "@/lib/access/sso/settings";
import { EntryCard } from "../entry-card";
import { EntryForm } from "../entry-form";
import { entryMessages } from "../messages";
import { refusalText } from "../refusal-text";
import { localPath } from "./local-path";
import { SsoButton } from "./sso-button";

type SignInPageProps = { searchParams: Promise<{ next?: string; error?: string }> };

export default async function SignInPage({ searchParams }: SignInPageProps): Promise<ReactNode> {
  const { next, error } = await searchParams;
  const destination = localPath(next);
  if (!error && (await currentActor())) redirect(destination);
  const [t, sso, setUp] = await Promise.all([getText(entryMessages), readSso(), hasAdmin()]);
  return (
    <EntryCard title={t("signIn.title")} lead={t("signIn.lead")}>
      {!setUp && (
        <Notice tone="accent" title={t("signIn.noAdminTitle")}>
          {t("signIn.noAdmin")}
        </Notice>
      )}
      {error && <Notice tone="danger" title={refusalText(t, error)} />}
      {sso && (
        <SsoButton destination={destination} variant={sso.only ? "primary" : "secondary"} className="h-9">
          {t("signIn.sso", { label: sso.label })}
        </SsoButton>
      )}
      {sso && !sso.only && (
        <p className="flex items-center gap-3 text-muted text-xs before:flex-1 before:border-line before:border-t after:flex-1 after:border-line after:border-t">
          {t("signIn.or")}
        </p>
      )}
      {!sso?.only && (
        <>
          <EntryForm provider="password" destination={destination} submitLabel={t("signIn.title")}>
            <Field label={t("email")}>
              <Input name="email" type="email" autoComplete="username" required autoFocus={!sso} />
            </Field>
            <Field label={t("password")}>
              <Input name="password" type="password" autoComplete="current-password" required />
            </Field>
          </EntryForm>
          <p className="text-muted text-xs">{t("signIn.forgotten")}</p>
        </>
      )}
    </EntryCard>
  );
}

export const generateMetadata = pageTitle(entryMessages, (t) => t("signIn.title"));
