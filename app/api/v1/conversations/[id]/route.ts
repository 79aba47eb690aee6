import { idParams } from "@/app/api/_http/fields";
import { route } from "@/app/api/_http/route";
import {
  deleteConversation,
  findConversation,
  renameConversation,
  renameInputSchema,
} from "@/lib/conversations/conversations";

export const GET = route({ summary: "Read a conversation", allow: "ask", params: idParams }, ({ actor, params }) =>
  findConversation(params.id, actor),
);

export const PATCH = route(
  { summary: "Rename a conversation", allow: "ask", params: idParams, body: renameInputSchema },
  ({ actor, params, body }) => renameConversation(params.id, body.title, actor),
);

export const DELETE = route({ summary: "Delete a conversation", allow: "ask", params: idParams }, ({ actor, params }) =>
  deleteConversation(params.id, actor),
);
