import { record } from "@/lib/audit/record";
import { isAppError } from "@/lib/errors";
import type { User as UserRow } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { passwordMatches } from "./passwords";
import { type Limit, refund, throttle } from "./throttle";
import { emailSchema } from "./users";

export type Attempt = { email: string; password: string; address: string };

const quarterHour = 15 * 60;

/** Checks one sign-in attempt, and records it whichever way it goes. */
export async function checkPassword(attempt: Attempt): Promise<UserRow | "wrong" | "throttled"> {
  // What is not an address may be a password typed into the wrong field, so it is not recorded.
  const email = emailSchema.safeParse(attempt.email).data ?? "unknown";
  const user = await store().user.findUnique({ where: { email } });
  const verdict = await judge({ ...attempt, email }, user);
  const reason = typeof verdict === "string" ? verdict : undefined;
  const actor = { email, role: { name: user?.role ?? "none" } };
  const details = { action: "sign-in", method: "password", address: attempt.address, reason };
  await record({ actor, kind: "auth", details }, reason ? "refused" : "ok");
  return verdict;
}

async function judge(attempt: Attempt, user: UserRow | null): Promise<UserRow | "wrong" | "throttled"> {
  const limits = limitsOn(attempt);
  try {
    // In this order, a single address is stopped before it can use up the account's attempts and lock its owner out.
    for (const limit of limits) await throttle(limit, "Too many sign-in attempts.");
  } catch (error) {
    if (isAppError(error) && error.code === "rate_limited") return "throttled";
    throw error;
  }
  const matches = await passwordMatches(attempt.password, user?.passwordHash);
  if (!matches || !user || user.disabled || user.service) return "wrong";
  await Promise.all(limits.map(refund));
  return user;
}

function limitsOn({ email, address }: Attempt): Limit[] {
  return [
    { key: `sign-in ${email} from ${address}`, times: 10, seconds: quarterHour },
    { key: `sign-in from ${address}`, times: 300, seconds: quarterHour },
    { key: `sign-in ${email}`, times: 50, seconds: quarterHour },
  ];
}
