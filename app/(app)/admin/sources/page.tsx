import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageActor } from "@/lib/access/current-actor";
import { overviewOf } from "@/lib/sources/overview";
import { listSources } from "@/lib/sources/registry";
import { sourceMessages } from "./messages";
import { SourceList } from "./source-list";

export default async function SourcesPage(): Promise<ReactNode> {
  await pageActor("admin");
  return <SourceList sources={(await listSources()).map(overviewOf)} />;
}

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getText(sourceMessages))("title") };
}
