import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { can } from "@/lib/access/actor";
import { pageActor } from "@/lib/access/current-actor";
import { Dashboard } from "./dashboard";
import { auditMessages } from "./messages";
import { OwnActivity } from "./own-activity";

export default async function AuditPage(): Promise<ReactNode> {
  return can(await pageActor(), "read-audit") ? <Dashboard /> : <OwnActivity />;
}

export async function generateMetadata(): Promise<Metadata> {
  const t = await getText(auditMessages);
  return { title: t(can(await pageActor(), "read-audit") ? "title" : "own.title") };
}
