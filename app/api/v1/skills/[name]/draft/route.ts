import { z } from "zod";
import { count } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { discardDraft, saveDraft } from "@/lib/authoring/skills/drafts";
import { editing, files } from "../../skill-inputs";

export const PUT = route(
  {
    summary: "Save one's draft",
    ...editing,
    body: z.strictObject({
      files,
      revision: count.optional(),
      baseVersion: count.optional(),
      quick: z.boolean().optional(),
    }),
  },
  ({ params, body, actor }) => saveDraft({ ...params, ...body }, actor),
);

export const DELETE = route({ summary: "Discard one's draft", ...editing }, ({ params, actor }) =>
  discardDraft(params.name, actor),
);
