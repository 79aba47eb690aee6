import { z } from "zod";
import { name } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { resolveReview } from "@/lib/authoring/skills/resolve-review";
import { askInputSchema } from "@/lib/conversations/ask";
import { skillNameSchema } from "@/lib/skills/skill-files";
import { limits } from "@/lib/sql/validator/limits";
import { reviewing } from "../../review-inputs";

const body = z.strictObject({
  as: z.enum(["query", "test"]),
  skill: skillNameSchema,
  question: askInputSchema.shape.question.optional(),
  sql: z.string().trim().min(1).max(limits.characters).optional(),
  source: name.trim().min(1).optional(),
});

export const POST = route(
  { summary: "Turn an item into a verified query or a test", ...reviewing, body },
  ({ params, body, actor }) => resolveReview(params.runId, body, actor),
);
