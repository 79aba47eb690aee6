import type { ReactNode } from "react";
import { pageTitle } from "@/app/_i18n/page-title";
import { attributesNamedBy } from "@/app/(app)/_access/attribute-rows";
import { pageActor } from "@/lib/access/current-actor";
import { listRoles } from "@/lib/access/roles";
import { readSso } from "@/lib/access/sso/settings";
import { userMessages } from "./messages";
import { Users } from "./users";

export default async function UsersPage(): Promise<ReactNode> {
  await pageActor("admin");
  const [roles, sso] = await Promise.all([listRoles(), readSso()]);
  const choices = roles.map((role) => ({
    name: role.name,
    description: role.description,
    needs: attributesNamedBy(role),
  }));
  return <Users roles={choices} ssoOnly={sso?.only ?? false} />;
}

export const generateMetadata = pageTitle(userMessages, (t) => t("title"));
