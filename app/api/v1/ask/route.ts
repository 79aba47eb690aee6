import { answerReply } from "@/app/api/_http/replies";
import { route } from "@/app/api/_http/route";
import { runResponse } from "@/app/api/v1/runs/run-response";
import { ask, askInputSchema } from "@/lib/conversations/ask";

export const POST = route(
  { summary: "Ask a question", reply: answerReply, allow: "ask", body: askInputSchema },
  async ({ actor, body, request }) => runResponse(await ask(body, actor), request),
);
