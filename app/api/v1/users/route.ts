import { route } from "@/app/api/_http/route";
import { listUsers } from "@/lib/access/list-users";
import { createUser, emailSchema, userInputSchema } from "@/lib/access/users";

export const GET = route({ summary: "List users", allow: "admin" }, async () => ({ users: await listUsers() }));

export const POST = route(
  { summary: "Invite a user", allow: "admin", body: userInputSchema.extend({ email: emailSchema }) },
  ({ body: { email, ...input }, actor }) => createUser(email, input, actor),
);
