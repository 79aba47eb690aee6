import { z } from "zod";
import { name } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { suggestQuestions } from "@/lib/agent/suggestions";

const querySchema = z.object({ language: z.enum(["en", "zh"]).default("en"), source: name.optional() });

export const GET = route(
  { summary: "Suggest questions", allow: "ask", query: querySchema },
  async ({ actor, query }) => ({
    suggestions: await suggestQuestions(actor, query),
  }),
);
