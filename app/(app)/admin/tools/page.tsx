import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageActor } from "@/lib/access/current-actor";
import { toolMessages } from "./messages";
import { ToolsPage } from "./tools-page";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getText(toolMessages))("title") };
}

export default async function Page(): Promise<ReactNode> {
  await pageActor("admin");
  return <ToolsPage />;
}
