import { createHash, randomBytes } from "node:crypto";
import { z } from "zod";
import { audited } from "@/lib/audit/record";
import type { User as UserRow } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import type { Actor } from "./actor";
import { actorOf, requireUser } from "./users";

export const tokenInputSchema = z.strictObject({
  name: z.string().trim().min(1).max(100).default("API token"),
  expiresAt: z.iso.datetime({ offset: true }).optional(),
});

/** The token is returned once; only its hash is kept. */
export async function issueToken(
  email: string,
  input: z.infer<typeof tokenInputSchema>,
  actor: Actor,
): Promise<{ id: string; token: string }> {
  const user = await requireUser(email);
  const token = `askw_${randomBytes(32).toString("base64url")}`;
  const { id } = await audited(
    { actor, kind: "admin", details: { action: "token.issue", subject: email, ...input } },
    () =>
      store().apiToken.create({ data: { ...input, hash: hashToken(token), userId: user.id, issuedBy: actor.email } }),
    (row) => ({ token: row.id }),
  );
  return { id, token };
}

export async function actorOfToken(token: string): Promise<Actor | undefined> {
  const [user] = await store().$queryRaw<UserRow[]>`
    SELECT users.* FROM api_tokens JOIN users ON users.id = "userId"
    WHERE hash = ${hashToken(token)} AND ("expiresAt" IS NULL OR "expiresAt" > now())`;
  return actorOf(user);
}

/** A token is 256 random bits, so a fast hash is enough. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
