import type { ReactNode } from "react";
import { pageTitle } from "@/app/_i18n/page-title";
import { pageActor } from "@/lib/access/current-actor";
import { FilesPage } from "./files-page";
import { fileMessages } from "./messages";

export default async function Page(): Promise<ReactNode> {
  await pageActor("upload");
  return <FilesPage />;
}

export const generateMetadata = pageTitle(fileMessages, (t) => t("title"));
