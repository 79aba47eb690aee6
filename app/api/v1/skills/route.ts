import { z } from "zod";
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
  q: z.string().max(200).optional(),
  type: z.enum(skillTypes).optional(),
  tag: z.string().optional(),
  /** Gives an editor what an asker gets. */
  serving: z.stringbool().default(false),
});

export const GET = route(
  { summary: "List skills", allow: ["ask", "edit-skills"], query: listQuery },
  async ({ actor, query }) => ({
    skills:
      can(actor, "edit-skills") && !query.serving
        ? await listSkills(query, actor)
        : (await skillsFor(actor)).map(({ name, description }) => ({ name, description })),
  }),
);

const importQuery = z.object({
  filename: z.string().max(300),
  draft: z.stringbool().default(false),
  replaceDrafts: z.stringbool().default(false),
  dryRun: z.stringbool().default(false),
  note,
  source: z.string().optional(),
  by: z.enum(["folder", "tag"]).default("folder"),
});

export const POST = route(
  { summary: "Import skills from a file", upload: true, allow: "edit-skills", query: importQuery },
  async ({ actor, query, request }) => ({
    skills: await importSkills(await readBytes(request, maxUploadBytes), query, actor),
  }),
);
