import type { ReactNode } from "react";
import { pageTitle } from "@/app/_i18n/page-title";
import { pageActor } from "@/lib/access/current-actor";
import { listRoles } from "@/lib/access/roles";
import { readSso, redirectUri, withoutSecret } from "@/lib/access/sso/settings";
import { requireUser } from "@/lib/access/users";
import { ssoMessages } from "./messages";
import { SsoForm } from "./sso-form";

export default async function SsoPage(): Promise<ReactNode> {
  const { email } = await pageActor("admin");
  const [sso, roles, user] = await Promise.all([readSso(), listRoles(), requireUser(email)]);
  return (
    <SsoForm
      key={sso ? "on" : "off"}
      saved={sso && withoutSecret(sso)}
      proved={user.ssoConnection === sso?.connection}
      roles={roles.map((role) => role.name)}
      redirectUri={redirectUri()}
    />
  );
}

export const generateMetadata = pageTitle(ssoMessages, (t) => t("title"));
