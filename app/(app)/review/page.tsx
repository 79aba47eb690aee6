import type { ReactNode } from "react";
import { pageTitle } from "@/app/_i18n/page-title";
import { pageActor } from "@/lib/access/current-actor";
import { reviewMessages } from "./messages";
import { ReviewQueue } from "./review-queue";

export default async function ReviewPage(): Promise<ReactNode> {
  await pageActor("edit-skills");
  return <ReviewQueue />;
}

export const generateMetadata = pageTitle(reviewMessages, (t) => t("title"));
