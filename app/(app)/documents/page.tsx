import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageActor } from "@/lib/access/current-actor";
import { listCollections } from "@/lib/documents/collections";
import { CollectionList } from "./collection-list";
import { documentMessages } from "./messages";

export default async function DocumentsPage(): Promise<ReactNode> {
  return <CollectionList collections={await listCollections(await pageActor())} />;
}

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getText(documentMessages))("title") };
}
