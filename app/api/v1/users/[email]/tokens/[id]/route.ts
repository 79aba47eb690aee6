import { idParams } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { revokeToken } from "@/lib/access/tokens";
import { emailSchema } from "@/lib/access/users";

const params = idParams.extend({ email: emailSchema });

export const DELETE = route({ summary: "Revoke a user's token", allow: "admin", params }, ({ params, actor }) =>
  revokeToken(params.email, params.id, actor),
);
