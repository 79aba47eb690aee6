import type { ReactNode } from "react";
import { pageTitle } from "@/app/_i18n/page-title";
import { pageActor } from "@/lib/access/current-actor";
import { overviewOf } from "@/lib/sources/overview";
import { listSources } from "@/lib/sources/registry";
import { sourceMessages } from "./messages";
import { SourceList } from "./source-list";

export default async function SourcesPage(): Promise<ReactNode> {
  await pageActor("admin");
  return <SourceList sources={(await listSources()).map(overviewOf)} />;
}

export const generateMetadata = pageTitle(sourceMessages, (t) => t("title"));
