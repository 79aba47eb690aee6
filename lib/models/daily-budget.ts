import { AppError } from "@/lib/errors";
import { store } from "@/lib/store/store";

/** Replaces the reserved tokens with those that were spent. */
export type Settle = (spent: number) => Promise<void>;

/**
 * Takes a call's estimated tokens from the user's day before it starts, in one statement, so that calls made at the
 * same moment on any replica cannot all slip under the limit. The call that crosses it is the last.
 */
export async function reserveTokens(email: string, tokens: number, limit: number | null): Promise<Settle> {
  if (limit === null) return async () => {};
  const day = new Date().toISOString().slice(0, 10);
  const reserved = await store().$executeRaw`
    INSERT INTO token_spend AS spend (email, day, tokens) VALUES (${email}, ${day}, ${tokens})
    ON CONFLICT (email) DO UPDATE
    SET day = excluded.day, tokens = excluded.tokens + CASE WHEN spend.day = excluded.day THEN spend.tokens ELSE 0 END
    WHERE spend.day <> excluded.day OR spend.tokens < ${limit}`;
  if (reserved === 0) {
    const message = `You have used today's budget of ${limit.toLocaleString("en")} model tokens.`;
    throw new AppError("rate_limited", message, "It starts again at midnight UTC. Verified questions still work.");
  }
  return async (spent) => {
    await store().tokenSpend.updateMany({ where: { email, day }, data: { tokens: { increment: spent - tokens } } });
  };
}
