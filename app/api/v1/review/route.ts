import { z } from "zod";
import { name } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { reviewQueue } from "@/lib/authoring/skills/review-queue";

const query = z.object({
  kind: z.enum(["thumbs-down", "unanswered"]).optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: name.optional(),
});

export const GET = route({ summary: "List the review queue", allow: "edit-skills", query }, ({ query, actor }) =>
  reviewQueue(query, actor),
);
