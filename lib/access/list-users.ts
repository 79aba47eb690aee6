import type { Prisma } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { requireUser, type User, userOf } from "./users";

export type ListedUser = User & {
  hasPassword: boolean;
  usesSso: boolean;
  /** When their open invitation or reset link runs out. */
  linkExpiresAt?: string;
  lastSignInAt?: string;
};

export function listUsers(): Promise<ListedUser[]> {
  return findUsers({});
}

export async function describeUser(email: string): Promise<ListedUser | undefined> {
  const { id } = await requireUser(email);
  return (await findUsers({ id }))[0];
}

async function findUsers(where: Prisma.UserWhereInput): Promise<ListedUser[]> {
  const rows = await store().user.findMany({
    where,
    orderBy: [{ service: "asc" }, { email: "asc" }],
    include: { link: { where: { expiresAt: { gt: new Date() } } } },
  });
  return rows.map((row) => ({
    ...userOf(row),
    hasPassword: row.passwordHash !== null,
    usesSso: row.ssoSubject !== null,
    linkExpiresAt: row.link?.expiresAt.toISOString(),
    lastSignInAt: row.lastSignInAt?.toISOString(),
  }));
}

export async function countUsersByRole(): Promise<Map<string, number>> {
  const groups = await store().user.groupBy({ by: "role", _count: true });
  return new Map(groups.map((group) => [group.role, group._count]));
}
