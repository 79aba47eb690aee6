import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageActor } from "@/lib/access/current-actor";
import { auditMessages } from "../../messages";
import { Timeline } from "./timeline";

export default async function RunPage({ params }: { params: Promise<{ runId: string }> }): Promise<ReactNode> {
  await pageActor();
  return <Timeline runId={(await params).runId} />;
}

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getText(auditMessages))("run.title") };
}
