import { route } from "@/app/api/_http/route";
import { issuePasswordLink } from "@/lib/access/links";
import { params } from "../params";

export const POST = route(
  { summary: "Make a one-time link to set a password", allow: "admin", params },
  ({ params, actor }) => issuePasswordLink(params.email, actor),
);
