import { z } from "zod";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import type { User as UserRow } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { type Actor, type Attributes, attributesSchema } from "./actor";
import { findRole } from "./roles";

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email({ pattern: z.regexes.html5Email }));

export const userInputSchema = z.strictObject({
  role: z.string().min(1),
  attributes: attributesSchema.default({}),
  /** Left out, it stays as it is. */
  disabled: z.boolean().optional(),
});

export type User = { email: string; role: string; attributes: Attributes; disabled: boolean; service: boolean };

export async function saveUser(email: string, input: z.infer<typeof userInputSchema>, actor: Actor): Promise<User> {
  if (!(await findRole(input.role))) throw new AppError("invalid", `There is no role named "${input.role}".`);
  const before = await store().user.findUnique({ where: { email } });
  const details = { action: "user.save", subject: email, before: before && userOf(before) };
  return audited(
    { actor, kind: "admin", details },
    async () => userOf(await store().user.upsert({ where: { email }, create: { email, ...input }, update: input })),
    (after) => ({ after }),
  );
}

export async function requireUser(email: string): Promise<UserRow> {
  const user = await store().user.findUnique({ where: { email } });
  if (!user) throw new AppError("not_found", `There is no user ${email}.`);
  return user;
}

/** The user with the role that they hold now, or nobody if they are disabled. */
export async function actorOf(user: UserRow | null | undefined): Promise<Actor | undefined> {
  if (!user || user.disabled) return undefined;
  const role = await findRole(user.role);
  return role && { id: user.id, email: user.email, role, attributes: user.attributes as Attributes };
}

function userOf({ email, role, attributes, disabled, service }: UserRow): User {
  return { email, role, attributes: attributes as Attributes, disabled, service };
}
