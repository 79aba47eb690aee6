import { idParams } from "@/app/api/_http/fields";
import { answerReply } from "@/app/api/_http/replies";
import { route } from "@/app/api/_http/route";
import { runResponse } from "@/app/api/v1/runs/run-response";
import { confirmRun } from "@/lib/conversations/confirm-run";

export const POST = route(
  { summary: "Confirm a run's pending calls", reply: answerReply, allow: "ask", params: idParams },
  async ({ actor, params, request }) => runResponse(await confirmRun(params.id, actor), request),
);
