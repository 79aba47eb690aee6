import { z } from "zod";
import { name, sql } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { findReviewItem } from "@/lib/authoring/skills/review-queue";
import { runQuery } from "@/lib/sandbox/run-query";
import { reviewing } from "../../review-inputs";

export const POST = route(
  { summary: "Run an item's SQL as oneself", ...reviewing, body: z.strictObject({ source: name, sql }) },
  async ({ params, body, actor, request }) => {
    await findReviewItem(params.runId, actor);
    return runQuery({ ...body, actor, purpose: "review", signal: request.signal });
  },
);
