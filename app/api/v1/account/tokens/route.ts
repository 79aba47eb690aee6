import { route } from "@/app/api/_http/route";
import { currentActor } from "@/lib/access/current-actor";
import { issueToken, listTokens, ownTokenInputSchema } from "@/lib/access/tokens";
import { AppError } from "@/lib/errors";

export const GET = route({ summary: "List one's tokens", allow: "signed-in" }, async ({ actor }) => ({
  tokens: await listTokens(actor.email),
}));

export const POST = route(
  { summary: "Issue a token for oneself", allow: "signed-in", body: ownTokenInputSchema },
  async ({ body, actor }) => {
    // Otherwise a token could renew itself for ever.
    if ((await currentActor())?.id !== actor.id) {
      throw new AppError("forbidden", "A token cannot issue another.", "Sign in and open your account page.");
    }
    return issueToken(actor.email, body, actor);
  },
);
