import { z } from "zod";
import { name } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { skillCatalog } from "@/lib/authoring/skills/skill-catalog";

export const GET = route(
  { summary: "List what a skill may name", allow: "edit-skills", query: z.object({ source: name.optional() }) },
  ({ query, actor }) => skillCatalog(query.source, actor),
);
