import { route } from "@/app/api/_http/route";
import { listVersions } from "@/lib/authoring/skills/history";
import { editing } from "../../skill-inputs";

export const GET = route({ summary: "List a skill's versions", ...editing }, async ({ params, actor }) => ({
  versions: await listVersions(params.name, actor),
}));
