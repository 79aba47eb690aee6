import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { keepingAnAdmin } from "@/lib/access/last-admin";
import { adminRole, type Policy, type Role } from "@/lib/access/role";
import { refuseIfRoleInUse } from "@/lib/access/role-use";
import { findRole, writeRole } from "@/lib/access/roles";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { reviewPolicy } from "./review-policy";

export const roleNameSchema = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u, "must be 1 to 64 letters, digits, hyphens and underscores");

/**
 * Checks a policy against the catalogs and stores it. It holds for its users from their next request. With `basedOn`,
 * the version that was edited (0 for a new role), a stale editor cannot undo what another admin has restricted since.
 */
export async function saveRole(name: string, policy: Policy, actor: Actor, basedOn?: number): Promise<Role> {
  refuseBuiltIn(name);
  const role = await reviewPolicy(name, policy);
  const details = { action: "role.save", subject: name, before: (await findRole(name)) ?? null };
  return audited(
    { actor, kind: "admin", details },
    () =>
      keepingAnAdmin(async (tx) => {
        const stored = await tx.role.findUnique({ where: { name }, select: { version: true } });
        if (basedOn !== undefined && basedOn !== (stored?.version ?? 0)) {
          throw new AppError("conflict", `Someone else has saved the role "${name}" meanwhile.`, "Load it again.");
        }
        return writeRole(tx, role);
      }),
    (after) => ({ after }),
  );
}

export async function deleteRole(name: string, actor: Actor): Promise<void> {
  refuseBuiltIn(name);
  const before = await findRole(name);
  if (!before) throw new AppError("not_found", `There is no role named "${name}".`);
  const details = { action: "role.delete", subject: name, before, after: null };
  await audited({ actor, kind: "admin", details }, () =>
    keepingAnAdmin(async (tx) => {
      await refuseIfRoleInUse(tx, name);
      await tx.role.delete({ where: { name } });
    }),
  );
}

function refuseBuiltIn(name: string): void {
  if (name === adminRole.name) throw new AppError("conflict", "The built-in admin role cannot be changed.");
}
