import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { jsonLines } from "@/lib/audit/json-lines";
import { loggedRead } from "@/lib/audit/logged-read";
import { linesResponse } from "../lines-response";

const count = z.coerce.number().int();
const query = z.object({ after: count.min(0).default(0), limit: count.min(1).optional() });

export const GET = route(
  { summary: "The log as JSON lines, for a SIEM", allow: "read-audit", query },
  ({ actor, query }) =>
    loggedRead(actor, "lines", query, async () => linesResponse(jsonLines(query.after, query.limit))),
);
