import { route } from "@/app/api/_http/route";
import { mergeDraft } from "@/lib/authoring/skills/drafts";
import { editing } from "../../../skill-inputs";

export const POST = route(
  { summary: "Merge the published version into one's draft", ...editing },
  ({ params, actor }) => mergeDraft(params.name, actor),
);
