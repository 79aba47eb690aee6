import { route } from "@/app/api/_http/route";
import { mergeDraft } from "@/lib/authoring/skills/drafts";
import { editing } from "../../../skill-inputs";

export const POST = route(editing, ({ params, actor }) => mergeDraft(params.name, actor));
