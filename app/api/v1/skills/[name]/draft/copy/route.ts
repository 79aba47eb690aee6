import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { emailSchema } from "@/lib/access/users";
import { copyDraft } from "@/lib/authoring/skills/drafts";
import { editing } from "../../../skill-inputs";

export const POST = route(
  { summary: "Copy another editor's draft", ...editing, allow: "admin", body: z.strictObject({ from: emailSchema }) },
  ({ params, body, actor }) => copyDraft(params.name, body.from, actor),
);
