import type { ReactNode } from "react";
import { pageTitle } from "@/app/_i18n/page-title";
import { pageActor } from "@/lib/access/current-actor";
import { toolMessages } from "./messages";
import { ToolsPage } from "./tools-page";

export default async function Page(): Promise<ReactNode> {
  await pageActor("admin");
  return <ToolsPage />;
}

export const generateMetadata = pageTitle(toolMessages, (t) => t("title"));
