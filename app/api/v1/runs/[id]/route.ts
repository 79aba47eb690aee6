import { idParams } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { findRun } from "@/lib/conversations/find-run";

export const GET = route({ summary: "Read a run", allow: "ask", params: idParams }, ({ actor, params }) =>
  findRun(params.id, actor),
);
