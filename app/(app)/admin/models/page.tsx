import type { ReactNode } from "react";
import { pageTitle } from "@/app/_i18n/page-title";
import { pageActor } from "@/lib/access/current-actor";
import { listRoles } from "@/lib/access/roles";
import { modelMessages } from "./messages";
import { ModelsPage } from "./models-page";

export default async function Page(): Promise<ReactNode> {
  await pageActor("admin");
  return <ModelsPage roles={(await listRoles()).map((role) => role.name)} />;
}

export const generateMetadata = pageTitle(modelMessages, (t) => t("title"));
