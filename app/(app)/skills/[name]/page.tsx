import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { pageActor } from "@/lib/access/current-actor";
import { skillNameSchema } from "@/lib/skills/skill-files";
import { SkillLoader } from "./skill-loader";

type Props = { params: Promise<{ name: string }> };

export default async function SkillPage({ params }: Props): Promise<ReactNode> {
  await pageActor("edit-skills");
  const { name } = await params;
  if (!skillNameSchema.safeParse(name).success) notFound();
  return <SkillLoader key={name} name={name} />;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await params).name };
}
