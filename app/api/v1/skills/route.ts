import { z } from "zod";
import { name, searchText } from "@/app/api/_http/fields";
import { readBytes } from "@/app/api/_http/input";
import { route } from "@/app/api/_http/route";
import { can } from "@/lib/access/actor";
import { importSkills } from "@/lib/authoring/skills/import-skills";
import { listSkills } from "@/lib/authoring/skills/list-skills";
import { maxUploadBytes } from "@/lib/skills/load/found-skill";
import { skillTypes } from "@/lib/skills/skill";
import { skillsFor } from "@/lib/skills/skills-for";
import { note } from "./skill-inputs";

const listQuery = z.object({
  q: searchText.optional(),
  type: z.enum(skillTypes).optional(),
  tag: name.optional(),
  /** Gives an editor what an asker gets. */
  serving: z.stringbool().default(false),
});

export const GET = route(
  { summary: "List skills", allow: ["ask", "edit-skills"], query: listQuery },
  async ({ actor, query }) => ({
    skills:
      can(actor, "edit-skills") && !query.serving
        ? await listSkills(query, actor)
        : (await skillsFor(actor)).map((skill) => ({ name: skill.name, description: skill.description })),
  }),
);

const importQuery = z.object({
  filename: name,
  draft: z.stringbool().default(false),
  replaceDrafts: z.stringbool().default(false),
  dryRun: z.stringbool().default(false),
  note,
  source: name.optional(),
  by: z.enum(["folder", "tag"]).default("folder"),
});

export const POST = route(
  { summary: "Import skills from a file", upload: true, allow: "edit-skills", query: importQuery },
  async ({ actor, query, request }) => ({
    skills: await importSkills(await readBytes(request, maxUploadBytes), query, actor),
  }),
);
