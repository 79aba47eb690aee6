import { route } from "@/app/api/_http/route";
import { issueToken, listTokens, tokenInputSchema } from "@/lib/access/tokens";
import { params } from "../params";

export const GET = route({ allow: "admin", params }, async ({ params }) => ({
  tokens: await listTokens(params.email),
}));

export const POST = route({ allow: "admin", params, body: tokenInputSchema }, ({ params, body, actor }) =>
  issueToken(params.email, body, actor),
);
