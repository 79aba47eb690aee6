import { z } from "zod";
import { count } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { setEnabled } from "@/lib/authoring/skills/history";
import { describeSkill } from "@/lib/authoring/skills/list-skills";
import { publishSkill } from "@/lib/authoring/skills/publish-skill";
import { editing, files, note } from "../skill-inputs";

export const GET = route({ summary: "Read a skill", ...editing }, ({ params, actor }) =>
  describeSkill(params.name, actor),
);

export const PUT = route(
  { summary: "Publish a skill", ...editing, body: z.strictObject({ files, note, baseVersion: count.optional() }) },
  ({ params, body, actor }) => publishSkill({ ...params, ...body }, actor),
);

export const PATCH = route(
  { summary: "Enable or disable a skill", ...editing, body: z.strictObject({ enabled: z.boolean() }) },
  async ({ params, body, actor }) => {
    await setEnabled(params.name, body.enabled, actor);
    return describeSkill(params.name, actor);
  },
);
