import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageActor } from "@/lib/access/current-actor";
import { skillMessages } from "./messages";
import { SkillList } from "./skill-list";

export default async function SkillsPage(): Promise<ReactNode> {
  await pageActor("edit-skills");
  return <SkillList />;
}

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getText(skillMessages))("title") };
}
