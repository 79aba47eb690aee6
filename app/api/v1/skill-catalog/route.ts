import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { skillCatalog } from "@/lib/authoring/skills/skill-catalog";

export const GET = route(
  { allow: "edit-skills", query: z.object({ source: z.string().optional() }) },
  ({ query, actor }) => skillCatalog(query.source, actor),
);
