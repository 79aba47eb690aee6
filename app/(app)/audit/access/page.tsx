import type { ReactNode } from "react";
import { pageTitle } from "@/app/_i18n/page-title";
import { pageActor } from "@/lib/access/current-actor";
import { auditMessages } from "../messages";
import { AccessAt } from "./access-at";

export default async function AccessPage(): Promise<ReactNode> {
  await pageActor("read-audit");
  return <AccessAt />;
}

export const generateMetadata = pageTitle(auditMessages, (t) => t("access.title"));
