import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { issueToken, tokenInputSchema } from "@/lib/access/tokens";
import { emailSchema } from "@/lib/access/users";

const params = z.object({ email: emailSchema });

export const POST = route({ allow: "admin", params, body: tokenInputSchema }, ({ params, body, actor }) =>
  issueToken(params.email, body, actor),
);
