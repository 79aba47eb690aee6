import { route } from "@/app/api/_http/route";
import { grantScriptOf } from "@/lib/sources/grant-script";
import { requireSource } from "@/lib/sources/registry";
import { params } from "../params";

export const GET = route(
  { summary: "Write the GRANT script for a least-privilege login", allow: "admin", params },
  async ({ params }) => ({
    sql: grantScriptOf(await requireSource(params.name)),
  }),
);
