import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { pageActor } from "@/lib/access/current-actor";
import { adminRole, roleSchema } from "@/lib/access/role";
import { findRole } from "@/lib/access/roles";
import { describeRoles, type RoleDescription } from "@/lib/authoring/describe-roles";
import { roleNameSchema } from "@/lib/authoring/save-role";
import { roleMessages } from "../messages";
import { grantables } from "./grantables";
import { RoleEditor } from "./role-editor";

type RolePageProps = { params: Promise<{ name: string }>; searchParams: Promise<{ from?: string }> };

export default async function RolePage({ params, searchParams }: RolePageProps): Promise<ReactNode> {
  await pageActor("admin");
  const name = decodeURIComponent((await params).name);
  const { from } = await searchParams;
  if (!roleNameSchema.safeParse(name).success) notFound();
  if (name === adminRole.name) {
    return (
      <PageBody>
        <PageHeader title={name} description={(await getText(roleMessages))("builtInLead")} />
      </PageBody>
    );
  }
  const role = (await describedRole(name)) ?? (from === undefined ? notFound() : await draftOf(name, String(from)));
  return <RoleEditor key={name} initial={role} grantables={await grantables()} />;
}

export async function generateMetadata({ params }: RolePageProps): Promise<Metadata> {
  return { title: decodeURIComponent((await params).name) };
}

async function describedRole(name: string): Promise<RoleDescription | undefined> {
  const role = await findRole(name);
  return role && (await describeRoles([role]))[0];
}

async function draftOf(name: string, from: string): Promise<RoleDescription> {
  const blank = { ...roleSchema.parse({ permissions: ["ask"] }), problems: [] };
  return { ...((await describedRole(from)) ?? blank), name, version: 0 };
}
