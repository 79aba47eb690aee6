import { audited } from "@/lib/audit/record";
import { config } from "@/lib/config";
import { AppError } from "@/lib/errors";
import type { User as UserRow } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { type Transaction, withAccessLock } from "./access-lock";
import { type Actor, systemActor } from "./actor";
import { hasAdmin, isLastAdmin } from "./last-admin";
import { hashSecret, newSecret } from "./secrets";
import { readSso } from "./sso/settings";
import { requireUser } from "./users";

export type IssuedLink = { url: string; expiresAt: string };

const lifetimeMs = 7 * 24 * 3600 * 1000;

/** A link with which the user chooses a password: an invitation, or a reset that ends the old one and its sign-ins. */
export async function issuePasswordLink(email: string, actor: Actor): Promise<IssuedLink> {
  const { link } = await audited(
    { actor, kind: "admin", details: { action: "user.link", subject: email } },
    () => withAccessLock((tx) => replacePasswordWithLink(tx, email)),
    ({ link, hadPassword, hasPassword }) => ({
      before: { hasPassword: hadPassword },
      after: { hasPassword, linkExpiresAt: link.expiresAt },
    }),
  );
  return link;
}

/** The link that creates an admin, for as long as there is none who can sign in. */
export async function issueSetupLink(): Promise<string | undefined> {
  if (await hasAdmin()) return undefined;
  const { url } = await audited({ actor: systemActor, kind: "admin", details: { action: "setup.link" } }, () =>
    createLink(store()),
  );
  return url;
}

/** Whom a link is for, if it can still be used. A setup link has no user. */
export async function findLink(token: string, client: Transaction = store()): Promise<{ user: UserRow | null } | null> {
  const link = await client.passwordLink.findUnique({
    where: { hash: hashSecret(token), expiresAt: { gt: new Date() } },
    select: { user: true },
  });
  if (!link) return null;
  const overtaken = link.user ? (await readSso(client))?.only : await hasAdmin(client);
  return overtaken ? null : link;
}

async function replacePasswordWithLink(
  tx: Transaction,
  email: string,
): Promise<{ link: IssuedLink; hadPassword: boolean; hasPassword: boolean }> {
  const user = await requireUser(email, tx);
  if (user.service) throw new AppError("conflict", "A service account cannot sign in.", "Issue it a token instead.");
  if (user.disabled) throw new AppError("conflict", `${email} is disabled.`, "Enable the user first.");
  if ((await readSso(tx))?.only) {
    throw new AppError("conflict", "Single sign-on is the only way in, so nobody needs a password.");
  }
  const hadPassword = user.passwordHash !== null;
  // The last admin's password lasts until the link is used: a link can be lost.
  const hasPassword = hadPassword && (await isLastAdmin(tx, user));
  if (hadPassword && !hasPassword) {
    await tx.user.update({ where: { id: user.id }, data: { passwordHash: null, signIns: { deleteMany: {} } } });
  }
  await tx.passwordLink.deleteMany({ where: { userId: user.id } });
  return { link: await createLink(tx, user.id), hadPassword, hasPassword };
}

async function createLink(client: Transaction, userId?: string): Promise<IssuedLink> {
  const token = newSecret();
  const expiresAt = new Date(Date.now() + lifetimeMs);
  await client.passwordLink.create({ data: { hash: hashSecret(token), userId, expiresAt } });
  return { url: `${config().url}/${userId ? "invite" : "setup"}?token=${token}`, expiresAt: expiresAt.toISOString() };
}
