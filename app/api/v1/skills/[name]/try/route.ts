import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { trySkill } from "@/lib/authoring/skills/try-skill";
import { askInputSchema } from "@/lib/conversations/ask";
import { editing, files, standIn } from "../../skill-inputs";

const { question, timeZone } = askInputSchema.shape;

export const POST = route(
  {
    summary: "Ask a question of a draft",
    ...editing,
    body: z.strictObject({ question, timeZone, files: files.optional(), as: standIn }),
  },
  ({ params, body, actor, request }) => trySkill({ ...params, ...body }, actor, request.signal),
);
