import { route } from "@/app/api/_http/route";
import { unlinkSso } from "@/lib/access/users";
import { params } from "../params";

export const DELETE = route(
  { summary: "Unlink a user from single sign-on", allow: "admin", params },
  ({ params, actor }) => unlinkSso(params.email, actor),
);
