import { z } from "zod";
import { route } from "@/app/api/_http/route";
import { emailSchema, saveUser, userInputSchema } from "@/lib/access/users";

const params = z.object({ email: emailSchema });

export const PUT = route({ allow: "admin", params, body: userInputSchema }, ({ params, body, actor }) =>
  saveUser(params.email, body, actor),
);
