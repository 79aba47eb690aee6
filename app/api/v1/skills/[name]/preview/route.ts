import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { previewPublish } from "@/lib/authoring/skills/preview-publish";
import { editing, files } from "../../skill-inputs";

export const POST = route(
  {
    summary: "Show what publishing would change",
    ...editing,
    body: z.strictObject({ files: files.optional(), tests: z.boolean().default(true) }),
  },
  ({ params, body, actor, request }) => previewPublish({ ...params, ...body }, actor, request.signal),
);
