import { route } from "@/app/api/_http/route";
import { issueToken, listTokens, tokenInputSchema } from "@/lib/access/tokens";
import { params } from "../params";

export const GET = route({ summary: "List a user's tokens", allow: "admin", params }, async ({ params }) => ({
  tokens: await listTokens(params.email),
}));

export const POST = route(
  { summary: "Issue a token for a user", allow: "admin", params, body: tokenInputSchema },
  ({ params, body, actor }) => issueToken(params.email, body, actor),
);
