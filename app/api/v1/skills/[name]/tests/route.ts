import { z } from "zod";
import { count } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { runTests } from "@/lib/authoring/skills/run-tests";
import { editing, files, standIn } from "../../skill-inputs";

export const POST = route(
  {
    summary: "Run a skill's tests",
    ...editing,
    body: z.strictObject({ files: files.optional(), only: z.array(count).max(1000).optional(), as: standIn }),
  },
  ({ params, body, actor, request }) => runTests({ ...params, ...body }, actor, request.signal),
);
