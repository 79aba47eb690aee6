import { idParams } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { revokeToken } from "@/lib/access/tokens";

export const DELETE = route(
  { summary: "Revoke one's token", allow: "signed-in", params: idParams },
  ({ params, actor }) => revokeToken(actor.email, params.id, actor),
);
