import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { skillCatalog } from "@/lib/authoring/skills/skill-catalog";

export const GET = route(
  { summary: "List what a skill may name", allow: "edit-skills", query: z.object({ source: z.string().optional() }) },
  ({ query, actor }) => skillCatalog(query.source, actor),
);
