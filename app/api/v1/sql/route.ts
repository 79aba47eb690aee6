import { z } from "zod";
import { name, sql } from "@/app/api/_http/fields";
import { resultReply } from "@/app/api/_http/replies";
import { route } from "@/app/api/_http/route";
import { runQuery } from "@/lib/sandbox/run-query";

const body = z.object({ source: name.regex(/^[^\0]+$/), sql });

// A caller who hangs up ends the query on the server too.
export const POST = route(
  { summary: "Run one SELECT through the sandbox", reply: resultReply, allow: "sql", body },
  ({ actor, body, request }) => runQuery({ ...body, actor, purpose: "sql", signal: request.signal }),
);
