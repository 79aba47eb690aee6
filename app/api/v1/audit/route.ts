import { route } from "@/app/api/_http/route";
import { eventFilterSchema } from "@/lib/audit/event-filter";
import { listEvents } from "@/lib/audit/list-events";
import { loggedRead } from "@/lib/audit/logged-read";

export const GET = route(
  { summary: "List events, newest first", allow: "read-audit", query: eventFilterSchema },
  ({ actor, query }) => loggedRead(actor, "events", query, () => listEvents(query)),
);
