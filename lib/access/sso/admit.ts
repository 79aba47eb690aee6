import { isDeepStrictEqual } from "node:util";
import { begin, record } from "@/lib/audit/record";
import type { User as UserRow } from "@/lib/store/generated/client";
import { store } from "@/lib/store/store";
import { type Transaction, withAccessLock } from "../access-lock";
import type { Attributes } from "../actor";
import { adminRoleNames, isLastAdmin } from "../last-admin";
import type { Admission, Refusal } from "../refusal";
import { startSignIn } from "../sign-ins";
import { callerOf, emailSchema, type User, userOf } from "../users";
import { type Claims, groupsOf, verifiedEmail, withMappedAttributes } from "./claims";
import { noRole, readSso, roleForGroups, type StoredSso, subjectAt } from "./settings";

type Outcome = { admission: Admission; change?: { before: User | null; after: User } };

/** Decides on someone whom the provider has signed in, and brings their role and attributes in line with its claims. */
export async function admitBySso(claims: Claims, used: StoredSso, address: string): Promise<Admission> {
  const subject = subjectAt(used.issuer, String(claims.sub));
  const email = verifiedEmail(claims);
  const known = await findAccount(store(), subject, email);
  const groups = groupsOf(claims, used.groupsClaim);
  // An address that nobody vouches for must not put an event under its real owner's name.
  const actor = callerOf(known ?? { email: email ?? "unknown", role: roleForGroups(used, groups) });
  const claimed = emailSchema.safeParse(claims.email).data;
  const details = { action: "sign-in", method: "sso", address, identity: subject, claimed, groups };
  const event = await begin({ actor, kind: "auth", details });

  const { admission, change } = await withAccessLock(async (tx) => {
    const sso = await readSso(tx);
    return sso?.connection === used.connection ? admit(tx, sso, claims, subject) : refuse("settings-changed");
  });
  if (change && !isDeepStrictEqual(change.before, change.after)) {
    const saved = { action: "user.save", subject: change.after.email, by: "sso", ...change };
    await record({ actor, kind: "admin", details: saved });
  }
  await ("refusal" in admission ? event.finish("refused", { reason: admission.refusal }) : event.finish("ok"));
  return admission;
}

async function admit(tx: Transaction, sso: StoredSso, claims: Claims, subject: string): Promise<Outcome> {
  const verified = verifiedEmail(claims);
  const before = await findAccount(tx, subject, verified);
  const email = before?.email ?? verified;
  if (!email) return refuse(claims.email ? "unverified" : "no-email");
  const isLinked = before?.ssoSubject === subject;
  // An address can pass to another person at the provider, who must not inherit the first one's conversations.
  const isTaken = !isLinked && before?.ssoSubject?.startsWith(subjectAt(sso.issuer));
  if (isTaken || before?.service) return refuse("other-identity");
  if (before?.disabled) return refuse("disabled");

  const ssoGroups = groupsOf(claims, sso.groupsClaim);
  const role = roleForGroups(sso, ssoGroups);
  if (role === noRole && !isLinked) return refuse("no-group");
  if (before && (await wouldLockOut(tx, sso, before, role))) return refuse("last-admin");

  const attributes = withMappedAttributes((before?.attributes ?? {}) as Attributes, claims, sso.attributes);
  const data = { role, attributes, ssoGroups, ssoSubject: subject, ssoConnection: sso.connection };
  const after = await tx.user.upsert({ where: { email }, create: { email, ...data }, update: data });
  const change = { before: before && userOf(before), after: userOf(after) };
  if (role !== noRole) return { admission: { signInId: await startSignIn(tx, after.id, "sso") }, change };
  await tx.signIn.deleteMany({ where: { userId: after.id } });
  return { ...refuse("no-group"), change };
}

async function findAccount(tx: Transaction, ssoSubject: string, email: string | undefined): Promise<UserRow | null> {
  const linked = await tx.user.findUnique({ where: { ssoSubject } });
  return linked ?? (email ? tx.user.findUnique({ where: { email } }) : null);
}

/**
 * The last admin who tries out a mapping keeps their role and their password. One who depends on the provider gets no
 * such favour when it demotes them: the next start prints a setup link instead.
 */
async function wouldLockOut(tx: Transaction, sso: StoredSso, user: UserRow, role: string): Promise<boolean> {
  if (!user.passwordHash || sso.only || (await adminRoleNames(tx)).includes(role)) return false;
  return isLastAdmin(tx, user);
}

function refuse(refusal: Refusal): Outcome {
  return { admission: { refusal } };
}
