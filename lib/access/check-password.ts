import { record } from "@/lib/audit/record";
import type { User as UserRow } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { withAccessLock } from "./access-lock";
import { passwordMatches } from "./passwords";
import type { Admission } from "./refusal";
import { startSignIn } from "./sign-ins";
import { noRole, readSso } from "./sso/settings";
import { isWithin, type Limit, refund } from "./throttle";
import { callerOf, emailSchema } from "./users";

export type Attempt = { email: string; password: string; address: string };

const quarterHour = 15 * 60;

/** Checks one sign-in attempt, and records it whichever way it goes. */
export async function checkPassword(attempt: Attempt): Promise<Admission> {
  // What is not an address may be a password typed into the wrong field, so it is not recorded.
  const email = emailSchema.safeParse(attempt.email).data ?? "unknown";
  const { address } = attempt;
  const user = await store().user.findUnique({ where: { email } });
  const admission = await judge({ ...attempt, email }, user);
  const reason = "refusal" in admission ? admission.refusal : undefined;
  // The log is never pruned, so a stranger who is already shut out must not be able to fill it.
  const recorded = { key: `throttled from ${address}`, times: 100, seconds: quarterHour };
  if (reason === "throttled" && !(await isWithin(recorded))) return admission;
  const details = { action: "sign-in", method: "password", address, reason };
  await record({ actor: callerOf(user ?? { email }), kind: "auth", details }, reason ? "refused" : "ok");
  return admission;
}

async function judge(attempt: Attempt, user: UserRow | null): Promise<Admission> {
  const limits = limitsOn(attempt);
  // In this order, a single address is stopped before it can use up the account's attempts and lock its owner out.
  for (const limit of limits) if (!(await isWithin(limit))) return { refusal: "throttled" };
  if ((await readSso())?.only) return { refusal: "sso-only" };
  if (!(await passwordMatches(attempt.password, user?.passwordHash)) || !user) return { refusal: "wrong" };
  await Promise.all(limits.map(refund));
  // Hashing takes a while, in which the password may have been reset or the user disabled.
  return withAccessLock(async (tx): Promise<Admission> => {
    const now = await tx.user.findUnique({ where: { id: user.id } });
    if (now?.passwordHash !== user.passwordHash || now.service || (await readSso(tx))?.only) {
      return { refusal: "wrong" };
    }
    if (now.disabled) return { refusal: "disabled" };
    if (now.role === noRole) return { refusal: "no-group" };
    return { signInId: await startSignIn(tx, user.id, "password") };
  });
}

function limitsOn({ email, address }: Attempt): Limit[] {
  return [
    { key: `sign-in ${email} from ${address}`, times: 10, seconds: quarterHour },
    { key: `sign-in from ${address}`, times: 300, seconds: quarterHour },
    { key: `sign-in ${email}`, times: 50, seconds: quarterHour },
  ];
}
