import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageTitle } from "@/app/_i18n/page-title";
import { Card } from "@/app/_ui/card";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { TokenManager } from "@/app/(app)/_access/token-manager";
import { pageActor } from "@/lib/access/current-actor";
import { readSso } from "@/lib/access/sso/settings";
import { requireUser } from "@/lib/access/users";
import { accountMessages } from "./messages";
import { PasswordForm } from "./password-form";

export default async function AccountPage(): Promise<ReactNode> {
  const { email, role } = await pageActor();
  const [t, user, sso] = await Promise.all([getText(accountMessages), requireUser(email), readSso()]);
  const usesPassword = user.passwordHash !== null && !sso?.only;
  return (
    <PageBody className="max-w-3xl">
      <PageHeader title={t("title")} description={t("lead", { email, role: role.name })} />
      <Card title={t("password")} description={t(usesPassword ? "passwordLead" : "managed")}>
        {usesPassword && <PasswordForm email={email} />}
      </Card>
      <Card title={t("tokens")} description={t("tokensLead")}>
        <TokenManager path="/account/tokens" lifetimes={[1, 7, 30, 90]} />
      </Card>
    </PageBody>
  );
}

export const generateMetadata = pageTitle(accountMessages, (t) => t("title"));
