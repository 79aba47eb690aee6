import { z } from "zod";
import { name } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { attributesSchema } from "@/lib/access/actor";
import { adminRole, roleSchema } from "@/lib/access/role";
import { previewRole } from "@/lib/authoring/preview-role";
import { roleNameSchema } from "@/lib/authoring/save-role";

const params = z.object({ name: roleNameSchema.refine((role) => role !== adminRole.name, "has no policy to preview") });
const body = z.object({
  policy: roleSchema,
  attributes: attributesSchema.default({}),
  source: name,
  table: name,
});

export const POST = route(
  { summary: "Preview a table under a policy", allow: "admin", params, body },
  ({ params, body, actor }) => previewRole(params.name, body, actor),
);
