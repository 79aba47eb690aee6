import type { ReactNode } from "react";
import { pageTitle } from "@/app/_i18n/page-title";
import { pageActor } from "@/lib/access/current-actor";
import { skillMessages } from "./messages";
import { SkillList } from "./skill-list";

export default async function SkillsPage(): Promise<ReactNode> {
  await pageActor("edit-skills");
  return <SkillList />;
}

export const generateMetadata = pageTitle(skillMessages, (t) => t("title"));
