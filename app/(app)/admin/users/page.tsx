import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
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

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getText(userMessages))("title") };
}
