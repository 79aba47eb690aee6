import { idParams } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import { feedbackInputSchema, removeFeedback, saveFeedback } from "@/lib/conversations/feedback";

export const PUT = route(
  { summary: "Give feedback on an answer", allow: "ask", params: idParams, body: feedbackInputSchema },
  ({ actor, params, body }) => saveFeedback(params.id, body, actor),
);

export const DELETE = route({ summary: "Withdraw feedback", allow: "ask", params: idParams }, ({ actor, params }) =>
  removeFeedback(params.id, actor),
);
