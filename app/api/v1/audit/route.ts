import { route } from "@/app/api/_http/route";
import { eventFilterSchema, listEvents } from "@/lib/audit/list-events";

export const GET = route({ allow: "read-audit", query: eventFilterSchema }, ({ query }) => listEvents(query));
