import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { revokeToken } from "@/lib/access/tokens";

export const DELETE = route(
  { summary: "Revoke one's token", allow: "signed-in", params: z.object({ id: z.string() }) },
  ({ params, actor }) => revokeToken(actor.email, params.id, actor),
);
