import { z } from "zod";
import { audited } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { withAccessLock } from "./access-lock";
import type { Actor } from "./actor";
import { hashPassword, passwordMatches, passwordSchema } from "./passwords";
import { refund, throttle } from "./throttle";
import { requireUser } from "./users";

export const passwordChangeSchema = z.strictObject({ current: z.string().max(1000), password: passwordSchema });

/** Changes one's own password, and ends every sign-in but the one given. */
export async function changePassword(
  { current, password }: z.infer<typeof passwordChangeSchema>,
  actor: Actor,
  keptSignIn = "",
): Promise<void> {
  const wrong = new AppError("forbidden", "The current password is wrong.");
  const limit = { key: `password of ${actor.id}`, times: 10, seconds: 15 * 60 };
  await audited({ actor, kind: "auth", details: { action: "password.change", subject: actor.email } }, async () => {
    await throttle(limit, "Too many wrong passwords.");
    const { id, passwordHash } = await requireUser(actor.email);
    if (!(await passwordMatches(current, passwordHash))) throw wrong;
    await refund(limit);
    const data = { passwordHash: await hashPassword(password) };
    await withAccessLock(async (tx) => {
      // An admin's reset in the meantime wins.
      if ((await tx.user.updateMany({ where: { id, passwordHash }, data })).count === 0) throw wrong;
      await tx.signIn.deleteMany({ where: { userId: id, id: { not: keptSignIn } } });
      await tx.passwordLink.deleteMany({ where: { userId: id } });
    });
  });
}
