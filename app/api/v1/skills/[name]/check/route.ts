import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { checkSkill } from "@/lib/authoring/skills/check-skill";
import { reportOf, workingFiles } from "@/lib/authoring/skills/drafts";
import { editing, files } from "../../skill-inputs";

export const POST = route(
  {
    summary: "Check a skill's files",
    ...editing,
    body: z.strictObject({ files: files.optional(), quick: z.boolean().optional() }),
  },
  async ({ params: { name }, body, actor }) =>
    reportOf(await checkSkill(name, await workingFiles(name, body.files, actor), actor, { quick: body.quick })),
);
