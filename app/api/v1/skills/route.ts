import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { can } from "@/lib/access/actor";
import { listSkills } from "@/lib/authoring/skills/list-skills";
import { skillTypes } from "@/lib/skills/skill";
import { skillsFor } from "@/lib/skills/skills-for";

const listQuery = z.object({
  q: z.string().max(200).optional(),
  type: z.enum(skillTypes).optional(),
  tag: z.string().optional(),
  /** Gives an editor what an asker gets. */
  serving: z.stringbool().default(false),
});

export const GET = route({ allow: ["ask", "edit-skills"], query: listQuery }, async ({ actor, query }) => ({
  skills:
    can(actor, "edit-skills") && !query.serving
      ? await listSkills(query, actor)
      : (await skillsFor(actor)).map(({ name, description }) => ({ name, description })),
}));
