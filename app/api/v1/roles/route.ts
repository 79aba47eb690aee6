import { route } from "@/app/api/_http/route";
import { listRoles } from "@/lib/access/roles";
import { describeRoles } from "@/lib/authoring/describe-roles";

export const GET = route({ summary: "List roles", allow: "admin" }, async () => ({
  roles: await describeRoles(await listRoles()),
}));
