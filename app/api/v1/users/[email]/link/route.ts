import { route } from "@/app/api/_http/route";
import { issuePasswordLink } from "@/lib/access/links";
import { params } from "../params";

export const POST = route({ allow: "admin", params }, ({ params, actor }) => issuePasswordLink(params.email, actor));
