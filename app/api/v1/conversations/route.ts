import { route } from "@/app/api/_http/route";
import { listConversations, listInputSchema } from "@/lib/conversations/conversations";

export const GET = route(
  { summary: "List or search one's conversations", allow: "ask", query: listInputSchema },
  ({ actor, query }) => listConversations(query, actor),
);
