import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { resolveReview } from "@/lib/authoring/skills/resolve-review";
import { skillNameSchema } from "@/lib/skills/skill-files";
import { reviewing } from "../../review-inputs";

const text = z.string().trim().min(1).optional();
const body = z.strictObject({
  as: z.enum(["query", "test"]),
  skill: skillNameSchema,
  question: text,
  sql: text,
  source: text,
});

export const POST = route(
  { summary: "Turn an item into a verified query or a test", ...reviewing, body },
  ({ params, body, actor }) => resolveReview(params.runId, body, actor),
);
