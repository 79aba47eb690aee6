import { describe, expect, it } from "vitest";
import { addPerson, holderOf, password, storedText, withoutPeople } from "@/e2e/support/people";
import { withStore } from "@/e2e/support/store";
import { listEvents } from "@/lib/audit/list-events";
import { deleteRole, saveRole } from "@/lib/authoring/save-role";
import { store } from "@/lib/store/store";
import { systemActor as system } from "./actor";
import { changePassword } from "./change-password";
import { checkPassword } from "./check-password";
import { hasAdmin } from "./last-admin";
import { issuePasswordLink, issueSetupLink } from "./links";
import { redeemLink } from "./redeem-link";
import { roleSchema } from "./role";
import { ensureAdminToken } from "./service-admin";
import { endSignIn } from "./sign-ins";
import { actorOfToken, issueToken, listTokens, ownTokenInputSchema, revokeToken, tokenInputSchema } from "./tokens";
import { changeUser, createUser, saveUser } from "./users";

withStore();
withoutPeople();

const email = "asker@example.com";
const address = "192.0.2.1";
const past = new Date(Date.now() - 1000);
const signIn = (attempt = {}) => checkPassword({ email, password, address, ...attempt });
const tokenIn = (url) => new URL(url).searchParams.get("token");
const redeem = (url, typed = {}) => redeemLink({ token: tokenIn(url), email: "", password, address, ...typed });
const lastEvent = async () => (await listEvents({ limit: 1 })).events[0];

describe("the setup link", () => {
  it("is offered until a person is an admin, and makes one admin however many race for it", async () => {
    await ensureAdminToken();
    const links = [await issueSetupLink(), await issueSetupLink()];
    const tries = await Promise.all([0, 0, 1].map((n, i) => redeem(links[n], { email: `first-${i}@example.com` })));
    expect(tries.filter((one) => "signInId" in one)).toHaveLength(1);
    expect(await store().user.count({ where: { service: false } })).toBe(1);
    expect(await issueSetupLink()).toBeUndefined();
    expect(await storedText()).not.toContain(tokenIn(links[0]));
  });

  it("survives bad input, and dies once an admin comes another way", async () => {
    await ensureAdminToken();
    const link = await issueSetupLink();
    expect(await redeem(link, { email: "nonsense" })).toEqual({ refusal: "bad-email" });
    expect(await redeem(link, { email: "service-admin@askwarden.invalid" })).toEqual({ refusal: "bad-email" });
    expect(await redeem(link, { email, password: "short" })).toEqual({ refusal: "bad-password" });
    await addPerson("other@example.com", "deputy");
    expect(await redeem(link, { email })).toEqual({ refusal: "dead-link" });
  });
});

describe("invitations and resets", () => {
  it("signs in the invited user, whatever address is typed, and only once", async () => {
    await createUser(email, { role: "viewer", attributes: {} }, system);
    const { url } = await issuePasswordLink(email, system);
    expect(await holderOf(await redeem(url, { email: "boss@example.com" }))).toMatchObject({ email });
    expect(await redeem(url)).toEqual({ refusal: "dead-link" });
    await expect(createUser(email, { role: "admin", attributes: {} }, system)).rejects.toThrow("already a user");
  });

  it.each([
    ["expires", () => store().passwordLink.updateMany({ data: { expiresAt: past } })],
    ["is replaced", () => issuePasswordLink(email, system)],
    [
      "was open when its user was disabled",
      async () => {
        await changeUser(email, { disabled: true }, system);
        await changeUser(email, { disabled: false }, system);
      },
    ],
  ])("refuses a link that %s", async (_, spoil) => {
    await addPerson(email, "viewer");
    const { url } = await issuePasswordLink(email, system);
    await spoil();
    expect(await redeem(url)).toEqual({ refusal: "dead-link" });
  });

  it("ends the old password and its sign-ins at once, even a sign-in that is under way", async () => {
    await addPerson(email, "viewer");
    const earlier = await signIn();
    const [racing] = await Promise.all([signIn(), issuePasswordLink(email, system)]);
    expect([await holderOf(earlier), await holderOf(racing)]).toEqual([undefined, undefined]);
    expect(await signIn()).toEqual({ refusal: "wrong" });
  });

  it("leaves the last admin their password until the link is used", async () => {
    await addPerson(email, "admin");
    const { url } = await issuePasswordLink(email, system);
    const old = await signIn();
    expect(await holderOf(old)).toBeDefined();
    await redeem(url, { password: "another long password" });
    expect(await holderOf(old)).toBeUndefined();
  });
});

describe("passwords", () => {
  it("answers alike for a wrong password and an unknown user, and records no password", async () => {
    await addPerson(email, "viewer");
    expect(await signIn({ password: "my wrong password" })).toEqual({ refusal: "wrong" });
    expect(await lastEvent()).toMatchObject({ user: email, kind: "auth", outcome: "refused", address });
    expect(await signIn({ email: password })).toEqual({ refusal: "wrong" });
    expect(await holderOf(await signIn({ email: " Asker@Example.com" }))).toMatchObject({ email });
    expect(await storedText()).not.toMatch(/correct horse|my wrong password/);
  });

  it("throttles guesses made at once, without shutting the owner out elsewhere or filling the log", async () => {
    await addPerson(email, "viewer");
    const before = await store().auditLink.count();
    const guesses = await Promise.all(Array.from({ length: 150 }, () => signIn({ password: "a guess" })));
    expect(guesses.filter(({ refusal }) => refusal === "wrong")).toHaveLength(10);
    expect(await signIn()).toEqual({ refusal: "throttled" });
    expect((await store().auditLink.count()) - before).toBe(110);
    expect(await holderOf(await signIn({ address: "192.0.2.2" }))).toBeDefined();
  });

  it("changes one's own password only given the current one, and ends the other sign-ins", async () => {
    await addPerson(email, "viewer");
    const [here, elsewhere] = [await signIn(), await signIn()];
    const actor = await holderOf(here);
    const change = (current) => changePassword({ current, password: "a brand new password" }, actor, here.signInId);
    await expect(change("a guess")).rejects.toThrow("current password is wrong");
    await change(password);
    expect([await holderOf(here), await holderOf(elsewhere)]).toEqual([actor, undefined]);
    expect(await signIn()).toEqual({ refusal: "wrong" });
  });
});

describe("sign-ins and tokens", () => {
  it("ends one sign-in on signing out or at its expiry, and records the first", async () => {
    await addPerson(email, "viewer");
    const [one, other] = [await signIn(), await signIn()];
    await endSignIn(one.signInId);
    expect(await lastEvent()).toMatchObject({ user: email, action: "sign-out" });
    expect(await holderOf(one)).toBeUndefined();
    expect(await holderOf(other)).toBeDefined();
    await store().signIn.updateMany({ data: { expiresAt: past } });
    expect(await holderOf(other)).toBeUndefined();
  });

  it("applies a change of role or a disabling to the next request, and records before and after", async () => {
    await addPerson(email, "viewer");
    const cookie = await signIn();
    const { token } = await issueToken(email, { name: "script" }, system);
    await changeUser(email, { role: "analyst", attributes: { region: ["North", "East"] } }, system);
    expect(await lastEvent()).toMatchObject({ before: { role: "viewer" }, after: { role: "analyst" } });
    const now = { role: { name: "analyst" }, attributes: { region: ["North", "East"] } };
    expect([await holderOf(cookie), await actorOfToken(token)]).toMatchObject([now, now]);
    await changeUser(email, { disabled: true }, system);
    expect([await holderOf(cookie), await actorOfToken(token)]).toEqual([undefined, undefined]);
    await changeUser(email, { disabled: false }, system);
    expect([await holderOf(cookie), await actorOfToken(token)]).toMatchObject([undefined, now]);
  });

  it("keeps only a token's hash, and honours expiry and revocation", async () => {
    await addPerson(email, "viewer");
    await addPerson("other@example.com", "viewer");
    const revoked = await issueToken(email, { name: "revoked" }, system);
    const expired = await issueToken(email, { name: "expired", expiresAt: past.toISOString() }, system);
    await expect(revokeToken("other@example.com", revoked.id, system)).rejects.toThrow("no such token");
    expect(await actorOfToken(revoked.token)).toBeDefined();
    await revokeToken(email, revoked.id, system);
    expect([await actorOfToken(revoked.token), await actorOfToken(expired.token)]).toEqual([undefined, undefined]);
    expect(await listTokens(email)).toMatchObject([{ name: "expired" }]);
    expect(await storedText()).not.toContain(expired.token);
  });

  it("refuses an expiry in the past, and one's own token without a near one", () => {
    const inDays = (days) => ({ expiresAt: new Date(Date.now() + days * 86_400_000).toISOString() });
    expect([{}, inDays(400), inDays(-1)].map((input) => tokenInputSchema.safeParse(input).success)).toEqual([
      true,
      true,
      false,
    ]);
    expect([inDays(90), {}, inDays(92)].map((input) => ownTokenInputSchema.safeParse(input).success)).toEqual([
      true,
      false,
      false,
    ]);
  });
});

describe("the last admin", () => {
  it.each([{ disabled: true }, { role: "viewer" }])("cannot be given %o", async (change) => {
    await ensureAdminToken();
    await saveUser("invited@example.com", { role: "admin", attributes: {} }, system);
    await issuePasswordLink("invited@example.com", system);
    await addPerson(email, "deputy");
    await expect(changeUser(email, change, system)).rejects.toMatchObject({ code: "conflict" });
    expect(await holderOf(await signIn())).toMatchObject({ role: { name: "deputy" } });
  });

  it("cannot lose the permission by an edit or a deletion of their role", async () => {
    await addPerson(email, "deputy");
    const demoted = roleSchema.parse({ permissions: ["ask"] });
    await expect(saveRole("deputy", demoted, system)).rejects.toThrow("no admin");
    await expect(deleteRole("deputy", system)).rejects.toThrow("holds the role");
    await addPerson("other@example.com", "admin");
    const both = [saveRole("deputy", demoted, system), changeUser("other@example.com", { role: "deputy" }, system)];
    expect((await Promise.allSettled(both)).map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  it("remains when all the admins are removed at once, each in another way", async () => {
    for (let round = 0; round < 5; round++) {
      await store().user.deleteMany();
      const emails = [0, 1, 2, 3, 4, 5].map((n) => `admin-${n}@example.com`);
      for (const one of emails) await addPerson(one, "admin");
      const ways = [
        (one) => changeUser(one, { disabled: true }, system),
        (one) => saveUser(one, { role: "viewer", attributes: {} }, system),
        (one) => issuePasswordLink(one, system),
      ];
      await Promise.allSettled(emails.map((one, n) => ways[(n + round) % 3](one)));
      expect(await store().user.count({ where: { role: "admin", disabled: false, passwordHash: { not: null } } })).toBe(
        1,
      );
      expect(await hasAdmin()).toBe(true);
    }
  });
});
