import { z } from "zod";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import type { ApiToken, User as UserRow } from "@/lib/store/generated/client";
import { prepared } from "@/lib/store/prepared";
import { store, storePool } from "@/lib/store/store";
import type { Actor } from "./actor";
import { hashSecret, newSecret } from "./secrets";
import { actorOf, requireUser } from "./users";

const expiry = z.iso
  .datetime({ offset: true, abort: true })
  .refine((time) => Date.parse(time) > Date.now(), "must be in the future");

export const tokenInputSchema = z.strictObject({
  name: z.string().trim().min(1).max(100).default("API token"),
  expiresAt: expiry.optional(),
});

const longestOwnTokenMs = 91 * 24 * 3600 * 1000;

/** The provider is never asked about a token, so one that no admin issued must run out. */
export const ownTokenInputSchema = tokenInputSchema.extend({
  expiresAt: expiry.refine((time) => Date.parse(time) < Date.now() + longestOwnTokenMs, "must be within 90 days"),
});

export type Token = { id: string; name: string; issuedBy: string; createdAt: string; expiresAt: string | null };

const userOfToken = prepared(`
  SELECT users.* FROM api_tokens JOIN users ON users.id = "userId"
  WHERE hash = $1 AND ("expiresAt" IS NULL OR "expiresAt" > now())`);

/** The token is returned once; only its hash is kept. */
export async function issueToken(
  email: string,
  input: z.infer<typeof tokenInputSchema>,
  actor: Actor,
): Promise<{ id: string; token: string }> {
  const user = await requireUser(email);
  const token = `askw_${newSecret()}`;
  const { id } = await audited(
    { actor, kind: "admin", details: { action: "token.issue", subject: email } },
    () =>
      store().apiToken.create({ data: { ...input, hash: hashSecret(token), userId: user.id, issuedBy: actor.email } }),
    (row) => ({ before: null, after: tokenOf(row) }),
  );
  return { id, token };
}

export async function listTokens(email: string): Promise<Token[]> {
  const user = await requireUser(email);
  const rows = await store().apiToken.findMany({ where: { userId: user.id }, orderBy: { createdAt: "desc" } });
  return rows.map(tokenOf);
}

export async function revokeToken(email: string, id: string, actor: Actor): Promise<void> {
  const row = await store().apiToken.findFirst({ where: { id, user: { email } } });
  if (!row) throw new AppError("not_found", `${email} has no such token.`);
  const details = { action: "token.revoke", subject: email, before: tokenOf(row), after: null };
  await audited({ actor, kind: "admin", details }, () => store().apiToken.deleteMany({ where: { id } }));
}

export async function actorOfToken(token: string): Promise<Actor | undefined> {
  const { rows } = await storePool().query<UserRow>(userOfToken, [hashSecret(token)]);
  return actorOf(rows[0]);
}

function tokenOf({ id, name, issuedBy, createdAt, expiresAt }: ApiToken): Token {
  return { id, name, issuedBy, createdAt: createdAt.toISOString(), expiresAt: expiresAt?.toISOString() ?? null };
}
