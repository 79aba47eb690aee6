import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { rollBack } from "@/lib/authoring/skills/history";
import { count, editing } from "../../skill-inputs";

export const POST = route(
  { summary: "Publish an earlier version again", ...editing, body: z.strictObject({ version: count }) },
  ({ params, body, actor }) => rollBack(params.name, body.version, actor),
);
