import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { issuePasswordLink } from "@/lib/access/links";
import { emailSchema } from "@/lib/access/users";

const params = z.object({ email: emailSchema });

export const POST = route({ allow: "admin", params }, ({ params, actor }) => issuePasswordLink(params.email, actor));
