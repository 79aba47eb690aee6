import { z } from "zod";
import type { Caller } from "@/lib/audit/event";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import type { User as UserRow } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import type { Transaction } from "./access-lock";
import { type Actor, type Attributes, attributesSchema } from "./actor";
import { keepingAnAdmin } from "./last-admin";
import { requireRoleExists } from "./role-use";
import { findRole } from "./roles";

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email({ pattern: z.regexes.html5Email }));

export const userInputSchema = z.strictObject({
  role: z.string().min(1).max(300),
  attributes: attributesSchema.default({}),
  /** Left out, it stays as it is. */
  disabled: z.boolean().optional(),
});

/** What is left out stays as it is, so that two admins' changes to one user do not undo each other. */
export const userChangeSchema = userInputSchema.extend({ attributes: attributesSchema }).partial();

export type User = { email: string; role: string; attributes: Attributes; disabled: boolean; service: boolean };
type UserInput = z.infer<typeof userInputSchema>;

/** Creates the user or replaces what they have. */
export function saveUser(email: string, input: UserInput, actor: Actor): Promise<User> {
  return writeUser(email, input, actor, (tx) =>
    tx.user.upsert({ where: { email }, create: { email, ...input }, update: input }),
  );
}

export function createUser(email: string, input: UserInput, actor: Actor): Promise<User> {
  return writeUser(email, input, actor, (tx, before) => {
    if (before) throw new AppError("conflict", `${email} is already a user.`);
    return tx.user.create({ data: { email, ...input } });
  });
}

export function changeUser(email: string, data: z.infer<typeof userChangeSchema>, actor: Actor): Promise<User> {
  return writeUser(email, data, actor, (tx, before) => {
    if (!before) throw noSuchUser(email);
    return tx.user.update({ where: { email }, data });
  });
}

async function writeUser(
  email: string,
  wanted: Partial<UserInput>,
  actor: Actor,
  write: (tx: Transaction, before: UserRow | null) => Promise<UserRow>,
): Promise<User> {
  async function change(tx: Transaction): Promise<{ before: User | null; after: User }> {
    const before = await tx.user.findUnique({ where: { email } });
    const after = await write(tx, before);
    if (after.role !== before?.role) await requireRoleExists(tx, after.role);
    if (after.disabled) {
      // Enabling the user again must not wake an old cookie or link.
      await tx.signIn.deleteMany({ where: { userId: after.id } });
      await tx.passwordLink.deleteMany({ where: { userId: after.id } });
    }
    return { before: before && userOf(before), after: userOf(after) };
  }
  const { after } = await audited(
    { actor, kind: "admin", details: { action: "user.save", subject: email, wanted } },
    () => keepingAnAdmin(change),
    (beforeAndAfter) => beforeAndAfter,
  );
  return after;
}

/** Lets the address be linked to another account at the provider, as when that was deleted and made anew. */
export async function unlinkSso(email: string, actor: Actor): Promise<void> {
  const { id, ssoSubject } = await requireUser(email);
  const data = { ssoSubject: null, ssoConnection: null, ssoGroups: [], signIns: { deleteMany: { method: "sso" } } };
  const details = { action: "user.unlink", subject: email, before: { ssoSubject }, after: { ssoSubject: null } };
  await audited({ actor, kind: "admin", details }, () =>
    keepingAnAdmin((tx) => tx.user.update({ where: { id }, data })),
  );
}

export async function requireUser(email: string, client: Transaction = store()): Promise<UserRow> {
  const user = await client.user.findUnique({ where: { email } });
  if (!user) throw noSuchUser(email);
  return user;
}

/** The user with the role that they hold now, or nobody if they are disabled. */
export async function actorOf(user: UserRow | null | undefined): Promise<Actor | undefined> {
  if (!user || user.disabled) return undefined;
  const role = await findRole(user.role);
  return role && { id: user.id, email: user.email, role, attributes: user.attributes as Attributes };
}

/** Names someone in the log who may have no access, or no account. */
export function callerOf({ email, role }: { email: string; role?: string }): Caller {
  return { email, role: { name: role || "none" } };
}

export function userOf({ email, role, attributes, disabled, service }: UserRow): User {
  return { email, role, attributes: attributes as Attributes, disabled, service };
}

function noSuchUser(email: string): AppError {
  return new AppError("not_found", `There is no user ${email}.`);
}
