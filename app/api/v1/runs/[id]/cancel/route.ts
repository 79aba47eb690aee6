import { idParams } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { cancelRun } from "@/lib/conversations/cancel-run";

export const POST = route({ summary: "Stop a run", allow: "ask", params: idParams }, ({ actor, params }) =>
  cancelRun(params.id, actor),
);
