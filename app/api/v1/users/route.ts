import { route } from "@/app/api/_http/route";
import { listUsers } from "@/lib/access/list-users";
import { createUser, emailSchema, userInputSchema } from "@/lib/access/users";

export const GET = route({ allow: "admin" }, async () => ({ users: await listUsers() }));

export const POST = route(
  { allow: "admin", body: userInputSchema.extend({ email: emailSchema }) },
  ({ body: { email, ...input }, actor }) => createUser(email, input, actor),
);
