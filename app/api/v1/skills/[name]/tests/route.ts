import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { runTests } from "@/lib/authoring/skills/run-tests";
import { count, editing, files, standIn } from "../../skill-inputs";

export const POST = route(
  {
    summary: "Run a skill's tests",
    ...editing,
    body: z.strictObject({ files: files.optional(), only: z.array(count).optional(), as: standIn }),
  },
  ({ params, body, actor, request }) => runTests({ ...params, ...body }, actor, request.signal),
);
