import { AppError } from "@/lib/errors";
import type { User as UserRow } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { type Transaction, withAccessLock } from "./access-lock";
import { adminRole } from "./role";
import { readSso, roleForGroups } from "./sso/settings";

/**
 * Makes a change to users, roles or single sign-on, and undoes it if it took away the last admin who can sign in.
 * The change must use only `tx`, and record no audit event.
 */
export function keepingAnAdmin<T>(change: (tx: Transaction) => Promise<T>): Promise<T> {
  return withAccessLock(async (tx) => {
    const hadAdmin = await hasAdmin(tx);
    const changed = await change(tx);
    if (hadAdmin && !(await hasAdmin(tx))) {
      throw new AppError(
        "conflict",
        "That would leave no admin who can sign in. Nothing was changed.",
        "An admin counts once they have a password that is allowed, or have used single sign-on with these settings.",
      );
    }
    return changed;
  });
}

/** An open invitation does not count, since it can be lost or expire; nor do settings that no sign-in has proved. */
async function adminsWhoCanSignIn(tx: Transaction): Promise<UserRow[]> {
  const adminRoles = await adminRoleNames(tx);
  const sso = await readSso(tx);
  const admins = await tx.user.findMany({ where: { role: { in: adminRoles }, disabled: false, service: false } });
  return admins.filter((user) => {
    if (user.passwordHash && !sso?.only) return true;
    if (!sso || user.ssoConnection !== sso.connection) return false;
    return adminRoles.includes(roleForGroups(sso, user.ssoGroups));
  });
}

export async function isLastAdmin(tx: Transaction, user: UserRow): Promise<boolean> {
  const admins = await adminsWhoCanSignIn(tx);
  return admins.length === 1 && admins[0]?.id === user.id;
}

export async function hasAdmin(client: Transaction = store()): Promise<boolean> {
  return (await adminsWhoCanSignIn(client)).length > 0;
}

export async function adminRoleNames(tx: Transaction): Promise<string[]> {
  const stored = await tx.role.findMany({
    where: { policy: { path: ["permissions"], array_contains: ["admin"] } },
    select: { name: true },
  });
  return [adminRole, ...stored].map((role) => role.name);
}
