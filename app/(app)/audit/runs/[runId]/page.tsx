import type { ReactNode } from "react";
import { pageTitle } from "@/app/_i18n/page-title";
import { pageActor } from "@/lib/access/current-actor";
import { auditMessages } from "../../messages";
import { Timeline } from "./timeline";

export default async function RunPage({ params }: { params: Promise<{ runId: string }> }): Promise<ReactNode> {
  await pageActor();
  return <Timeline runId={(await params).runId} />;
}

export const generateMetadata = pageTitle(auditMessages, (t) => t("run.title"));
