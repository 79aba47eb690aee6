import Link from "next/link";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { Button } from "@/app/_ui/button";
import { Field } from "@/app/_ui/field";
import { Input } from "@/app/_ui/input";
import { findLink } from "@/lib/access/links";
import { EntryCard } from "./entry-card";
import { EntryForm } from "./entry-form";
import { entryMessages } from "./messages";
import { NewPasswordFields } from "./new-password-fields";

/** Where a one-time link leads. Looking at it uses nothing up, so a mail scanner's visit does no harm. */
export async function LinkPage({ searchParams }: { searchParams: Promise<{ token?: string }> }): Promise<ReactNode> {
  const t = await getText(entryMessages);
  const token = String((await searchParams).token);
  const link = await findLink(token);
  if (!link) {
    return (
      <EntryCard title={t("deadLink.title")} lead={t("refusals.dead-link")}>
        <Button asChild className="h-9">
          <Link href="/sign-in">{t("deadLink.action")}</Link>
        </Button>
      </EntryCard>
    );
  }
  const email = link.user?.email;
  const kind = email ? "invite" : "setup";
  return (
    <EntryCard title={t(`${kind}.title`)} lead={email ? t("invite.lead", { email }) : t("setup.lead")}>
      <EntryForm provider="link" destination={email ? "/" : "/admin/start"} submitLabel={t(`${kind}.submit`)}>
        <input type="hidden" name="token" value={token} />
        {email ? (
          // For password managers, which file the password under this name.
          <input hidden readOnly autoComplete="username" value={email} />
        ) : (
          <Field label={t("email")}>
            <Input name="email" type="email" autoComplete="username" required autoFocus />
          </Field>
        )}
        <NewPasswordFields />
      </EntryForm>
    </EntryCard>
  );
}
