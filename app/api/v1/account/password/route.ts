import { route } from "@/app/api/_http/route";
import { changePassword, passwordChangeSchema } from "@/lib/access/change-password";
import { currentSignInId } from "@/lib/access/current-actor";

export const PUT = route(
  { summary: "Change one's password", allow: "signed-in", body: passwordChangeSchema },
  async ({ body, actor }) => changePassword(body, actor, await currentSignInId()),
);
