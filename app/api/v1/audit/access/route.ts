import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { accessHistory } from "@/lib/audit/access-history";
import { timeSchema } from "@/lib/audit/event-filter";
import { loggedRead } from "@/lib/audit/logged-read";

export const GET = route(
  { summary: "Show who could see what at a time", allow: "read-audit", query: z.object({ at: timeSchema.optional() }) },
  ({ actor, query }) => {
    const at = query.at ? Date.parse(query.at) : Date.now();
    return loggedRead(actor, "access", query, async () => ({ access: await accessHistory(at, at) }));
  },
);
