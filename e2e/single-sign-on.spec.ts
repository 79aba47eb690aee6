import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./support/fixtures";
import { type IdentityProvider, oidcClient, startIdentityProvider } from "./support/identity-provider";
import { forgetSignIn, isSignedIn } from "./support/sign-in-forms";

test.use({ productEnv: { ASKWARDEN_DEMO: "false" } });
test.describe.configure({ mode: "serial" });

let provider: IdentityProvider;
test.beforeAll(async () => {
  provider = await startIdentityProvider();
});
test.afterAll(() => provider.stop());
test.beforeEach(({ allow }) => allow.origin(provider.issuer));

async function arrive(page: Page) {
  await forgetSignIn(page);
  await page.goto("/account");
  await page.getByRole("button", { name: "Continue with Staff login" }).click();
}

test("an admin sets it up, and cannot lock themselves out on the way", async ({ page, product, signInAs, allow }) => {
  allow.error(/409/);
  await product.admin.must("PUT", "/roles/asker", { permissions: ["ask"] });
  const { email } = await signInAs("admin");
  const save = () => page.getByRole("button", { name: "Save" }).click();
  const refusal = page.getByText("That would leave no admin who can sign in");

  await page.goto("/admin/users");
  await page.getByRole("button", { name: `Actions for ${email}` }).click();
  await page.getByRole("menuitem", { name: "Disable" }).click();
  await page.getByRole("button", { name: "Disable" }).click();
  await expect(refusal).toBeVisible();
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Single sign-on" }).click();
  await page.getByLabel("Issuer").fill(provider.issuer);
  await page.getByLabel("Client ID").fill(oidcClient.clientId);
  await page.getByLabel("Client secret").fill("mistyped");
  await page.getByLabel("Name on the sign-in button").fill("Staff login");
  await page.getByLabel("Group 1").fill("it");
  await page.getByRole("button", { name: "Add group" }).click();
  await page.getByLabel("Group 2").fill("staff");
  await page.getByLabel("Role 2").selectOption("asker");
  await page.getByRole("button", { name: "Add claim" }).click();
  await page.getByLabel("Claim 1").fill("office");
  await page.getByLabel("Attribute 1").fill("region");
  await save();
  await page.getByLabel("Single sign-on is the only way in").click();
  await save();
  await expect(refusal).toBeVisible();
  await expectAccessible(page);

  provider.signsIn({ sub: "admin", email, email_verified: true, groups: ["staff", "it"], office: "North" });
  await page.getByRole("button", { name: "Test sign-in" }).click();
  await expect(page.getByText("Signing in did not work.")).toBeVisible();
  expect(product.output()).toContain("invalid_client");

  await page.goto("/admin/users/sso");
  await page.getByLabel("Client secret").fill(oidcClient.clientSecret);
  await save();
  await expect(page.getByText("Saved")).toBeVisible();
  await page.getByRole("button", { name: "Test sign-in" }).click();
  await expect(page.getByText("You have signed in through the provider")).toBeVisible();
  await page.getByLabel("Single sign-on is the only way in").click();
  await save();
  await expect(page.getByText("Saved")).toBeVisible();
  expect(await (await page.request.get("/admin/users/sso")).text()).not.toContain(oidcClient.clientSecret);

  await forgetSignIn(page);
  await page.goto("/sign-in");
  await expect(page.getByRole("button", { name: "Continue with Staff login" })).toBeVisible();
  await expect(page.getByLabel("Password")).toHaveCount(0);
  await expectAccessible(page);
});

test("groups and claims decide at each sign-in, from UserInfo too", async ({ page, product }) => {
  const email = "colleague@example.com";
  provider.signsIn({ sub: "colleague" }, { email, email_verified: true, groups: ["staff"], office: ["East", "West"] });
  await arrive(page);
  await expect(page.getByText(`${email}, with the role asker.`)).toBeVisible();
  expect((await product.admin.must("GET", `/users/${email}`)).attributes).toEqual({ region: ["East", "West"] });

  provider.signsIn({ sub: "colleague", email, email_verified: true, groups: ["alumni"] });
  await arrive(page);
  await expect(page.getByText("You are in no group that has access")).toBeVisible();
  expect(await isSignedIn(page)).toBe(false);
});

test("an address that the provider has not verified opens no account", async ({ page, product }) => {
  const { email } = await product.addUser("admin");
  provider.signsIn({ sub: "newcomer", email, groups: ["it"] }, { email_verified: true });
  await arrive(page);
  await expect(page.getByText("The provider has not verified your email address")).toBeVisible();
  expect(await isSignedIn(page)).toBe(false);
});
