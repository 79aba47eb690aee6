import { z } from "zod";
import { countInAddress } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { roleSchema } from "@/lib/access/role";
import { findRole } from "@/lib/access/roles";
import { describeRoles } from "@/lib/authoring/describe-roles";
import { deleteRole, roleNameSchema, saveRole } from "@/lib/authoring/save-role";
import { AppError } from "@/lib/errors";

const params = z.object({ name: roleNameSchema });
const query = z.object({ version: countInAddress.optional() });
const readOnly = z.unknown().optional();
// What GET gives can be sent back as it is.
const body = roleSchema
  .extend({ name: readOnly, version: readOnly, problems: readOnly })
  .transform(({ name: _name, version: _version, problems: _problems, ...policy }) => policy);

export const GET = route({ summary: "Read a role", allow: "admin", params }, async ({ params }) => {
  const role = await findRole(params.name);
  if (!role) throw new AppError("not_found", `There is no role named "${params.name}".`);
  return (await describeRoles([role]))[0];
});

export const PUT = route(
  { summary: "Create or replace a role", allow: "admin", params, query, body },
  async ({ params, query, body, actor }) => {
    const role = await saveRole(params.name, body, actor, query.version);
    return (await describeRoles([role]))[0];
  },
);

export const DELETE = route({ summary: "Delete a role", allow: "admin", params }, ({ params, actor }) =>
  deleteRole(params.name, actor),
);
