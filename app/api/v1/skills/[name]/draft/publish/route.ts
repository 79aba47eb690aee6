import { z } from "zod";
import { count } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { publishDraft } from "@/lib/authoring/skills/drafts";
import { editing, note } from "../../../skill-inputs";

export const POST = route(
  { summary: "Publish one's draft", ...editing, body: z.strictObject({ note, revision: count.optional() }) },
  ({ params, body, actor }) => publishDraft({ ...params, ...body }, actor),
);
