import { audited, record } from "@/lib/audit/record";
import { AppError } from "@/lib/errors";
import { decrypt, encrypt } from "@/lib/store/encryption";
import { keyedDigest } from "@/lib/store/keys";
import type { Transaction } from "../access-lock";
import type { Actor } from "../actor";
import { keepingAnAdmin } from "../last-admin";
import { requireRoleExists } from "../role-use";
import { type User, userOf } from "../users";
import { discover } from "./discover";
import {
  readSso,
  roleForGroups,
  type SsoInput,
  type SsoSettings,
  type StoredSso,
  ssoKey,
  subjectAt,
  withoutSecret,
} from "./settings";

type Remapped = { before: User; after: User };
type Saved = { before?: StoredSso; after: StoredSso; remapped: Remapped[] };

export async function saveSso(input: SsoInput, actor: Actor): Promise<SsoSettings> {
  const { clientSecret, ...wanted } = input;
  async function save(): Promise<Saved> {
    // Not otherwise, so that passwords can be turned back on while the provider is down.
    if ((await readSso())?.issuer !== input.issuer) await discover(input.issuer);
    return keepingAnAdmin((tx) => writeSso(tx, input));
  }
  const { after, remapped } = await audited(
    { actor, kind: "admin", details: { action: "sso.save", subject: input.issuer, wanted } },
    save,
    ({ before, after }) => ({
      before: before ? withoutSecret(before) : null,
      after: withoutSecret(after),
      secretGiven: clientSecret !== undefined,
    }),
  );
  await Promise.all(
    remapped.map((change) =>
      record({ actor, kind: "admin", details: { action: "user.save", subject: change.after.email, ...change } }),
    ),
  );
  return withoutSecret(after);
}

export async function removeSso(actor: Actor): Promise<void> {
  const sso = await readSso();
  if (!sso) throw new AppError("not_found", "Single sign-on is not set up.");
  const details = { action: "sso.delete", subject: sso.issuer, before: withoutSecret(sso), after: null };
  await audited({ actor, kind: "admin", details }, () =>
    keepingAnAdmin(async (tx) => {
      await tx.setting.deleteMany({ where: { key: ssoKey } });
      await tx.signIn.deleteMany({ where: { method: "sso" } });
    }),
  );
}

async function writeSso(tx: Transaction, { clientSecret, ...settings }: SsoInput): Promise<Saved> {
  const before = await readSso(tx);
  const { issuer, clientId, scopes, groupsClaim } = settings;
  // The stored secret is never sent to a new address.
  const secret = clientSecret ?? (before?.issuer === issuer ? decrypt(before.sealedSecret) : undefined);
  if (!secret) throw new AppError("invalid", "Give the client secret for this provider.");
  for (const role of new Set(settings.groups.map(({ role }) => role))) await requireRoleExists(tx, role);

  const connection = keyedDigest(JSON.stringify([issuer, clientId, secret, scopes, groupsClaim]));
  const after = { ...settings, sealedSecret: encrypt(secret), connection };
  await tx.setting.upsert({ where: { key: ssoKey }, create: { key: ssoKey, value: after }, update: { value: after } });
  if (after.only) await tx.signIn.deleteMany({ where: { method: "password" } });
  if (before?.issuer === issuer) return { before, after, remapped: await remapUsers(tx, before, after) };
  await tx.signIn.deleteMany({ where: { method: "sso" } });
  return { before, after, remapped: [] };
}

/** A changed mapping holds at once, by the groups of each user's last sign-in, and so for their tokens too. */
async function remapUsers(tx: Transaction, before: StoredSso, after: StoredSso): Promise<Remapped[]> {
  const remapped: Remapped[] = [];
  for (const user of await tx.user.findMany({ where: { ssoSubject: { startsWith: subjectAt(after.issuer) } } })) {
    const role = roleForGroups(after, user.ssoGroups);
    if (role === user.role || role === roleForGroups(before, user.ssoGroups)) continue;
    await tx.user.update({ where: { id: user.id }, data: { role } });
    remapped.push({ before: userOf(user), after: userOf({ ...user, role }) });
  }
  return remapped;
}
