import { z } from "zod";
import { count } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { rollBack } from "@/lib/authoring/skills/history";
import { editing } from "../../skill-inputs";

export const POST = route(
  { summary: "Publish an earlier version again", ...editing, body: z.strictObject({ version: count }) },
  ({ params, body, actor }) => rollBack(params.name, body.version, actor),
);
