import { route } from "@/app/api/_http/route";
import { loggedRead } from "@/lib/audit/logged-read";
import { readersFilterSchema, readersOf } from "@/lib/audit/readers";

export const GET = route(
  { summary: "Show who read a table or a column", allow: "read-audit", query: readersFilterSchema },
  ({ actor, query }) => loggedRead(actor, "readers", query, async () => ({ readers: await readersOf(query) })),
);
