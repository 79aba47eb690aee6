import type { Metadata } from "next";
import type { ReactNode } from "react";
import { getText } from "@/app/_i18n/get-text";
import { pageActor } from "@/lib/access/current-actor";
import { reviewMessages } from "./messages";
import { ReviewQueue } from "./review-queue";

export default async function ReviewPage(): Promise<ReactNode> {
  await pageActor("edit-skills");
  return <ReviewQueue />;
}

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getText(reviewMessages))("title") };
}
