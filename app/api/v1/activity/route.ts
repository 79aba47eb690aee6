import { route } from "@/app/api/_http/route";
import { loggedRead } from "@/lib/audit/logged-read";
import { activityFilterSchema, ownActivity } from "@/lib/conversations/own-activity";

export const GET = route({ allow: "signed-in", query: activityFilterSchema }, ({ actor, query }) =>
  loggedRead(actor, "own activity", query, () => ownActivity(query, actor)),
);
