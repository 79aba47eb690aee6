import type { Policy, Role } from "@/lib/access/role";
import { listSources } from "@/lib/sources/registry";
import { problemsOf, type RoleProblem } from "./review-policy";

export type RoleDescription = Policy & { name: string; version: number; problems: RoleProblem[] };

/** Roles as the API shows them: the policy, and what of it is closed or awaits review. */
export async function describeRoles(roles: Role[]): Promise<RoleDescription[]> {
  const sources = await listSources();
  return Promise.all(
    roles.map(async (role) => {
      const { reviewedColumns, sourceTargets, savedAt, ...shown } = role;
      return { ...shown, problems: await problemsOf(role, sources) };
    }),
  );
}
