import { route } from "@/app/api/_http/route";
import { rebuildProjections } from "@/lib/audit/projection/project";
import { audited } from "@/lib/audit/record";

export const POST = route(
  { summary: "Rebuild the dashboard's projections from the chain", allow: "admin" },
  ({ actor }) => audited({ actor, kind: "admin", details: { action: "audit.rebuild" } }, rebuildProjections),
);
