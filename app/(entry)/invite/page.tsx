import type { Metadata } from "next";
import { getText } from "@/app/_i18n/get-text";
import { entryMessages } from "../messages";

export { LinkPage as default } from "../link-page";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getText(entryMessages))("invite.title") };
}
