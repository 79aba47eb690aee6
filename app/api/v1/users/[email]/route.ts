import { route } from "@/app/api/_http/route";
import { describeUser } from "@/lib/access/list-users";
import { changeUser, saveUser, userChangeSchema, userInputSchema } from "@/lib/access/users";
import { params } from "./params";

export const GET = route({ summary: "Read a user", allow: "admin", params }, ({ params }) =>
  describeUser(params.email),
);

export const PUT = route(
  { summary: "Create or replace a user", allow: "admin", params, body: userInputSchema },
  ({ params, body, actor }) => saveUser(params.email, body, actor),
);

export const PATCH = route(
  { summary: "Change a user", allow: "admin", params, body: userChangeSchema },
  ({ params, body, actor }) => changeUser(params.email, body, actor),
);
