import type { ReactNode } from "react";
import { pageTitle } from "@/app/_i18n/page-title";
import { pageActor } from "@/lib/access/current-actor";
import { listCollections } from "@/lib/documents/collections";
import { CollectionList } from "./collection-list";
import { documentMessages } from "./messages";

export default async function DocumentsPage(): Promise<ReactNode> {
  return <CollectionList collections={await listCollections(await pageActor())} />;
}

export const generateMetadata = pageTitle(documentMessages, (t) => t("title"));
