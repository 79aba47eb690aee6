import type { Role as RoleRow } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import type { Transaction } from "./access-lock";
import { adminRole, type Policy, type Role } from "./role";

export async function findRole(name: string): Promise<Role | undefined> {
  if (name === adminRole.name) return adminRole;
  const row = await store().role.findUnique({ where: { name } });
  return row ? roleOf(row) : undefined;
}

export async function listRoles(): Promise<Role[]> {
  return [adminRole, ...(await store().role.findMany({ orderBy: { name: "asc" } })).map(roleOf)];
}

/** Stores a policy that has been checked against the catalogs, as `lib/authoring/save-role` does. */
export async function writeRole(tx: Transaction, role: Omit<Role, "version">): Promise<Role> {
  const { name, reviewedColumns, sourceTargets, ...policy } = role;
  const fields = { policy, reviewedColumns, sourceTargets };
  const row = await tx.role.upsert({
    where: { name },
    create: { name, version: 1, ...fields },
    update: { version: { increment: 1 }, ...fields },
  });
  return roleOf(row);
}

function roleOf(row: RoleRow): Role {
  return {
    ...(row.policy as Policy & Pick<Role, "savedAt">),
    name: row.name,
    version: row.version,
    reviewedColumns: row.reviewedColumns as Role["reviewedColumns"],
    sourceTargets: row.sourceTargets as Role["sourceTargets"],
  };
}
