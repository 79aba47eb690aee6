import { route } from "@/app/api/_http/route";
import { closeReview, findReviewItem } from "@/lib/authoring/skills/review-queue";
import { reviewing } from "../review-inputs";

export const DELETE = route({ summary: "Dismiss an item", ...reviewing }, async ({ params, actor }) =>
  closeReview(await findReviewItem(params.runId, actor), "dismiss", actor),
);
