import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageActor } from "@/lib/access/current-actor";
import { FilesPage } from "./files-page";
import { fileMessages } from "./messages";

export default async function Page(): Promise<ReactNode> {
  await pageActor("upload");
  return <FilesPage />;
}

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getText(fileMessages))("title") };
}
