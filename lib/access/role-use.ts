import { AppError } from "@/lib/errors";
import type { Transaction } from "./access-lock";
import { adminRole } from "./role";
import { readSso } from "./sso/settings";

/** Call it under the access lock, so that the role cannot be deleted before it is given. */
export async function requireRoleExists(tx: Transaction, name: string): Promise<void> {
  if (name === adminRole.name || (await tx.role.count({ where: { name } })) > 0) return;
  throw new AppError("invalid", `There is no role named "${name}".`);
}

/** Whoever still named a deleted role would silently get a later role of that name. */
export async function refuseIfRoleInUse(tx: Transaction, name: string): Promise<void> {
  const holders = await tx.user.count({ where: { role: name } });
  if (holders > 0) {
    const who = holders === 1 ? "One user holds" : `${holders} users hold`;
    throw new AppError("conflict", `${who} the role "${name}".`, "Give them another role first.");
  }
  if ((await readSso(tx))?.groups.some(({ role }) => role === name)) {
    throw new AppError("conflict", `Single sign-on maps a group to the role "${name}".`, "Change the mapping first.");
  }
}
