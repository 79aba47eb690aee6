import { record } from "@/lib/audit/record";
import type { User as UserRow } from "@/lib/store/generated/client";
import { readingKeys } from "@/lib/store/keys";
import { store } from "@/lib/store/store";
import type { Transaction } from "./access-lock";
import type { Actor } from "./actor";
import { actorOf, callerOf } from "./users";

/** Single sign-on lasts a working day, so that the provider is asked again soon after someone leaves or moves. */
export const signInSeconds = { password: 7 * 24 * 3600, sso: 12 * 3600 };

/** The first seals a cookie, and any of them opens one. */
export function cookieSecrets(): string[] {
  return readingKeys("sign-in").map((key) => key.toString("hex"));
}

/** Returns the id that the cookie will carry. */
export async function startSignIn(tx: Transaction, userId: string, method: "password" | "sso"): Promise<string> {
  await tx.user.update({ where: { id: userId }, data: { lastSignInAt: new Date() } });
  const expiresAt = new Date(Date.now() + signInSeconds[method] * 1000);
  return (await tx.signIn.create({ data: { userId, method, expiresAt } })).id;
}

export async function actorOfSignIn(id: string): Promise<Actor | undefined> {
  const [user] = await store().$queryRaw<UserRow[]>`
    SELECT users.* FROM sign_ins JOIN users ON users.id = "userId" WHERE sign_ins.id = ${id} AND "expiresAt" > now()`;
  return actorOf(user);
}

/** Any copy of the cookie stops working too. The user's other sign-ins stay. */
export async function endSignIn(id: string): Promise<void> {
  const signIn = await store().signIn.findUnique({ where: { id }, include: { user: true } });
  const { count } = await store().signIn.deleteMany({ where: { id } });
  if (signIn && count > 0) {
    await record({ actor: callerOf(signIn.user), kind: "auth", details: { action: "sign-out" } });
  }
}

export async function forgetExpiredSignIns(): Promise<void> {
  const where = { expiresAt: { lt: new Date() } };
  await store().signIn.deleteMany({ where });
  await store().passwordLink.deleteMany({ where });
}
