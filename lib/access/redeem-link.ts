import type { Details } from "@/lib/audit/event";
import { begin, record } from "@/lib/audit/record";
import { type Transaction, withAccessLock } from "./access-lock";
import type { Attempt } from "./check-password";
import { findLink } from "./links";
import { hashPassword, passwordSchema } from "./passwords";
import type { Admission } from "./refusal";
import { adminRole } from "./role";
import { startSignIn } from "./sign-ins";
import { readSso, ssoKey, withoutSecret } from "./sso/settings";
import { callerOf, emailSchema, userOf } from "./users";

/** `email` counts only with a setup link; any other link is for the user that it was made for. */
export type Redemption = Attempt & { token: string };

type Redeemed = { userId: string; changes: Details[] };

/** Sets the password that a one-time link allows, and signs its user in. Bad input leaves the link unused. */
export async function redeemLink({ token, password, address, ...typed }: Redemption): Promise<Admission> {
  const link = await findLink(token);
  if (!link) return { refusal: "dead-link" };
  const email = link.user?.email ?? emailSchema.safeParse(typed.email).data;
  if (!email || (!link.user && email.endsWith(".invalid"))) return { refusal: "bad-email" };
  if (!passwordSchema.safeParse(password).success) return { refusal: "bad-password" };

  const passwordHash = await hashPassword(password);
  const actor = callerOf(link.user ?? { email, role: adminRole.name });
  const event = await begin({ actor, kind: "auth", details: { action: "sign-in", method: "link", address } });
  const redeemed = await withAccessLock(async (tx) => {
    if (!(await findLink(token, tx))) return undefined;
    const { userId, changes } = link.user ? { userId: link.user.id, changes: [] } : await makeAdmin(tx, email);
    await tx.user.update({ where: { id: userId }, data: { passwordHash, signIns: { deleteMany: {} } } });
    await tx.passwordLink.deleteMany({ where: { userId } });
    return { signInId: await startSignIn(tx, userId, "password"), changes };
  });
  if (!redeemed) {
    await event.finish("refused", { reason: "dead-link" });
    return { refusal: "dead-link" };
  }
  for (const details of redeemed.changes) await record({ actor, kind: "admin", details });
  await event.finish("ok");
  return { signInId: redeemed.signInId };
}

/** This is also the way back in when the provider has taken away every admin, so it allows passwords again. */
async function makeAdmin(tx: Transaction, email: string): Promise<Redeemed> {
  await tx.passwordLink.deleteMany({ where: { userId: null } });
  const before = await tx.user.findUnique({ where: { email } });
  const admin = { role: adminRole.name, disabled: false };
  const after = await tx.user.upsert({ where: { email }, create: { email, ...admin }, update: admin });
  const changes: Details[] = [
    { action: "user.save", subject: email, before: before && userOf(before), after: userOf(after) },
  ];
  const sso = await readSso(tx);
  if (sso?.only) {
    const value = { ...sso, only: false };
    await tx.setting.update({ where: { key: ssoKey }, data: { value } });
    changes.push({ action: "sso.save", subject: sso.issuer, before: withoutSecret(sso), after: withoutSecret(value) });
  }
  return { userId: after.id, changes };
}
