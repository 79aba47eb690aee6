import { route } from "@/app/api/_http/route";
import { loggedRead } from "@/lib/audit/logged-read";
import { activityFilterSchema, ownActivity } from "@/lib/conversations/own-activity";

export const GET = route(
  { summary: "List one's own events", allow: "signed-in", query: activityFilterSchema },
  ({ actor, query }) => loggedRead(actor, "own activity", query, () => ownActivity(query, actor)),
);
