import { route } from "@/app/api/_http/route";
import { saveRouting } from "@/lib/models/change-models";
import { routingSchema } from "@/lib/models/model-list";

export const PUT = route(
  { summary: "Choose each role's model, and the daily budget", allow: "admin", body: routingSchema },
  async ({ actor, body }) => {
    await saveRouting(body, actor);
    return body;
  },
);
