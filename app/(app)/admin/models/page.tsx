import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageActor } from "@/lib/access/current-actor";
import { listRoles } from "@/lib/access/roles";
import { modelMessages } from "./messages";
import { ModelsPage } from "./models-page";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getText(modelMessages))("title") };
}

export default async function Page(): Promise<ReactNode> {
  await pageActor("admin");
  return <ModelsPage roles={(await listRoles()).map((role) => role.name)} />;
}
