import { z } from "zod";
import { name } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { draftFromTables } from "@/lib/authoring/skills/draft-from-tables";
import { editing } from "../../skill-inputs";

const body = z.strictObject({
  source: name,
  tables: z.array(name).min(1).max(100),
  useModel: z.boolean().default(true),
});

export const POST = route(
  { summary: "Write a first skill from tables", ...editing, body },
  ({ params, body, actor, request }) => draftFromTables({ ...params, ...body }, actor, request.signal),
);
