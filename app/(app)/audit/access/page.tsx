import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageActor } from "@/lib/access/current-actor";
import { auditMessages } from "../messages";
import { AccessAt } from "./access-at";

export default async function AccessPage(): Promise<ReactNode> {
  await pageActor("read-audit");
  return <AccessAt />;
}

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getText(auditMessages))("access.title") };
}
