import { beforeEach } from "vitest";
import { type Actor, systemActor } from "@/lib/access/actor";
import { hashPassword } from "@/lib/access/passwords";
import type { Admission } from "@/lib/access/refusal";
import { roleSchema } from "@/lib/access/role";
import { actorOfSignIn } from "@/lib/access/sign-ins";
import { saveUser } from "@/lib/access/users";
import { store } from "@/lib/store/store";

export const password = "correct horse battery";

const passwordHash = hashPassword(password);

/** Each test starts with no user, and with the roles `viewer`, `analyst` and `deputy`, which gives `admin`. */
export function withoutPeople(): void {
  beforeEach(async () => {
    await store().$executeRaw`TRUNCATE users, roles, rate_limits CASCADE`;
    await store().setting.deleteMany({ where: { key: "sso" } });
    for (const [name, permission] of Object.entries({ viewer: "ask", analyst: "sql", deputy: "admin" })) {
      const policy = roleSchema.parse({ permissions: [permission] });
      await store().role.create({ data: { name, version: 1, policy, reviewedColumns: {}, sourceTargets: {} } });
    }
  });
}

/** A user who can sign in with `password`. */
export async function addPerson(email: string, role: string): Promise<void> {
  await saveUser(email, { role, attributes: {} }, systemActor);
  await store().user.update({ where: { email }, data: { passwordHash: await passwordHash } });
}

/** Whom the admission's cookie would stand for now. */
export async function holderOf(admission: Admission): Promise<Actor | undefined> {
  return "signInId" in admission ? actorOfSignIn(admission.signInId) : undefined;
}

/** The text of every row that sign-in and the log keep, to look for what must not be there. */
export async function storedText(): Promise<string> {
  const tables = [
    "users",
    "api_tokens",
    "password_links",
    "sign_ins",
    "settings",
    "rate_limits",
    "audit_payloads",
    "audit_events",
  ];
  const all = tables.map((table) => `SELECT t::text AS text FROM ${table} t`).join(" UNION ALL ");
  return JSON.stringify(await store().$queryRawUnsafe(all));
}
