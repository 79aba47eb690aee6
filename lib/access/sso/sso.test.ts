import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { type IdentityProvider, oidcClient, startIdentityProvider } from "@/e2e/support/identity-provider";
import { addPerson, holderOf, password, storedText, withoutPeople } from "@/e2e/support/people";
import { withStore } from "@/e2e/support/store";
import { listEvents } from "@/lib/audit/list-events";
import { store } from "@/lib/store/store";
import { systemActor as system } from "../actor";
import { checkPassword } from "../check-password";
import { issueSetupLink } from "../links";
import { redeemLink } from "../redeem-link";
import { refuseIfRoleInUse } from "../role-use";
import { actorOfToken, issueToken } from "../tokens";
import { changeUser, unlinkSso } from "../users";
import { admitBySso } from "./admit";
import { removeSso, saveSso } from "./save-sso";
import { readSso, ssoInputSchema } from "./settings";

withStore();
withoutPeople();

let provider: IdentityProvider;
beforeAll(async () => {
  provider = await startIdentityProvider();
});
afterAll(() => provider.stop());

const email = "asker@example.com";
const address = "192.0.2.1";
const groups = [
  { group: "it", role: "admin" },
  { group: "data", role: "analyst" },
  { group: "staff", role: "viewer" },
];
const save = (changes = {}) =>
  saveSso(ssoInputSchema.parse({ issuer: provider.issuer, ...oidcClient, groups, ...changes }), system);
const arrive = async (claims = {}) =>
  admitBySso({ sub: "1", email, email_verified: true, groups: ["staff"], ...claims }, await readSso(), address);
const locksOut = { code: "conflict", message: expect.stringContaining("no admin") };

describe("settings", () => {
  it("keeps the secret out of the store's text, the reply and the log", async () => {
    expect(JSON.stringify(await save())).not.toContain(oidcClient.clientSecret);
    expect(await storedText()).not.toContain(oidcClient.clientSecret);
    await save({ clientSecret: undefined, label: "Staff login" });
    const [event] = (await listEvents({ limit: 1 })).events;
    expect(event).toMatchObject({ action: "sso.save", before: { label: "SSO" }, after: { label: "Staff login" } });
  });

  it("refuses what cannot work, and sends a stored secret to no new provider", async () => {
    await expect(save({ issuer: `${provider.issuer}/realm` })).rejects.toThrow("does not describe");
    await expect(save({ groups: [{ group: "a", role: "nobody" }] })).rejects.toThrow("no role named");
    expect(ssoInputSchema.shape.issuer.safeParse("http://localhost.example.com").success).toBe(false);
    await save();
    await expect(refuseIfRoleInUse(store(), "analyst")).rejects.toThrow("maps a group");
    const other = await startIdentityProvider();
    await expect(save({ issuer: other.issuer, clientSecret: undefined })).rejects.toThrow("Give the client secret");
    await other.stop();
  });
});

describe("signing in", () => {
  it("maps the first matching group and the claims anew each time", async () => {
    await save({ groupsClaim: "realm.roles", attributes: { region: "https://example.com/region", team: "team" } });
    const first = await arrive({
      realm: { roles: ["staff", "data"] },
      "https://example.com/region": ["North"],
      team: 7,
    });
    expect(await holderOf(first)).toMatchObject({
      role: { name: "analyst" },
      attributes: { region: ["North"], team: 7 },
    });
    await changeUser(email, { attributes: { region: "North", team: 7, desk: "A" } }, system);
    await arrive({ realm: { roles: "staff" }, team: { id: 7 } });
    const now = await holderOf(first);
    expect([now.role.name, now.attributes]).toEqual(["viewer", { desk: "A" }]);
  });

  it("gives no account without a mapped group, and takes all access from one who has lost theirs", async () => {
    await save();
    expect(await arrive({ groups: ["guests"] })).toEqual({ refusal: "no-group" });
    expect(await store().user.count()).toBe(0);
    await addPerson(email, "viewer");
    const cookie = await arrive();
    const { token } = await issueToken(email, { name: "script" }, system);
    expect(await arrive({ groups: undefined })).toEqual({ refusal: "no-group" });
    expect([await holderOf(cookie), await actorOfToken(token)]).toEqual([undefined, undefined]);
    expect(await checkPassword({ email, password, address })).toEqual({ refusal: "no-group" });
  });

  it.each([false, "false", undefined, 1])("takes no account on email_verified: %o", async (email_verified) => {
    await addPerson(email, "admin");
    await save();
    expect(await arrive({ email_verified, groups: ["it"] })).toEqual({ refusal: "unverified" });
    expect((await listEvents({ limit: 1 })).events[0]).toMatchObject({ user: "unknown", outcome: "refused" });
    expect(await arrive({ email_verified, email: "new@example.com" })).toEqual({ refusal: "unverified" });
    expect(await store().user.findMany()).toMatchObject([{ email, ssoSubject: null }]);
  });

  it("knows a user by the provider's id, and gives their address to no other until an admin unlinks it", async () => {
    await save();
    await arrive();
    expect(await holderOf(await arrive({ email: "renamed@example.com" }))).toMatchObject({ email });
    expect(await arrive({ sub: "2" })).toEqual({ refusal: "other-identity" });
    await unlinkSso(email, system);
    expect(await holderOf(await arrive({ sub: "2" }))).toMatchObject({ email });
    await changeUser(email, { disabled: true }, system);
    expect(await arrive({ sub: "2" })).toEqual({ refusal: "disabled" });
  });

  it("applies a changed mapping at once", async () => {
    await save();
    const cookie = await arrive({ groups: ["data", "staff"] });
    await save({ groups: groups.toReversed() });
    expect(await holderOf(cookie)).toMatchObject({ role: { name: "viewer" } });
    await save({ groups: groups.slice(0, 1) });
    expect(await holderOf(cookie)).toBeUndefined();
  });
});

describe("the last admin", () => {
  it("can turn passwords off only after coming in through the provider", async () => {
    await addPerson(email, "admin");
    const byPassword = await checkPassword({ email, password, address });
    await save();
    await expect(save({ only: true })).rejects.toMatchObject(locksOut);
    expect(await arrive({ groups: ["staff"] })).toEqual({ refusal: "last-admin" });
    const bySso = await arrive({ groups: ["it"] });
    await save({ only: true });
    expect([await holderOf(byPassword), await holderOf(bySso)]).toMatchObject([undefined, { role: { name: "admin" } }]);
    expect(await checkPassword({ email, password, address })).toEqual({ refusal: "sso-only" });
  });

  it("cannot break the only way that they have in", async () => {
    await save();
    const cookie = await arrive({ groups: ["it", "staff"] });
    const changes = [
      { groups: groups.slice(1) },
      { groups: groups.toReversed() },
      { clientSecret: "mistyped" },
      { clientId: "mistyped" },
      { groupsClaim: "roles" },
      { scopes: "openid" },
    ];
    for (const change of changes) await expect(save(change)).rejects.toMatchObject(locksOut);
    await expect(removeSso(system)).rejects.toMatchObject(locksOut);
    await expect(unlinkSso(email, system)).rejects.toMatchObject(locksOut);
    expect(await holderOf(cookie)).toMatchObject({ role: { name: "admin" } });
  });

  it("is not lost when passwords go off just as the admin with single sign-on is disabled", async () => {
    await addPerson("local@example.com", "admin");
    await save();
    await arrive({ groups: ["it"] });
    const outcomes = await Promise.allSettled([save({ only: true }), changeUser(email, { disabled: true }, system)]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  it("loses the role when the provider says so, and a setup link then leads back in", async () => {
    await save();
    await arrive({ groups: ["it"] });
    await save({ only: true });
    expect(await holderOf(await arrive())).toMatchObject({ role: { name: "viewer" } });
    const token = new URL(await issueSetupLink()).searchParams.get("token");
    await redeemLink({ token, email: "rescue@example.com", password, address });
    const cookie = await checkPassword({ email: "rescue@example.com", password, address });
    expect(await holderOf(cookie)).toMatchObject({ role: { name: "admin" } });
  });
});
