import type { Page } from "@playwright/test";
import { apiClient } from "./support/api-client";
import { expect, expectAccessible, test, testPassword } from "./support/fixtures";
import { choosePassword, forgetSignIn, isSignedIn, signInWithPassword } from "./support/sign-in-forms";

async function choose(page: Page, email: string, action: string) {
  await page.getByLabel("Search users").fill(email);
  await page.getByRole("button", { name: `Actions for ${email}` }).click();
  await page.getByRole("menuitem", { name: action }).click();
}

test("an invited colleague gets in with their role and attributes", async ({ page, product, signInAs }) => {
  await signInAs("admin");
  await page.goto("/admin/users");
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByLabel("Email").fill("East.Manager+1@example.com");
  await page.getByLabel("Role", { exact: true }).selectOption("demo-regional-manager");
  await expect(page.getByText("Without region")).toBeVisible();
  await page.getByLabel("Value of region").fill("East");
  await page.getByRole("button", { name: "Add attribute" }).click();
  await page.getByLabel("Attribute", { exact: true }).last().fill("stores");
  await page.getByLabel("Kind of stores").selectOption("list");
  await page.getByLabel("Value of stores").fill("Leeds, North\n007\n");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Create link" }).click();
  const link = await page.getByLabel("One-time link").inputValue();
  await page.getByRole("button", { name: "Done" }).click();
  await expectAccessible(page);

  await forgetSignIn(page);
  await page.goto(link);
  await choosePassword(page, testPassword, "something else entirely");
  await page.getByRole("button", { name: "Save and sign in" }).click();
  await expect(page.getByLabel("Repeat the password")).toHaveJSProperty(
    "validationMessage",
    "The two passwords differ.",
  );
  await choosePassword(page, testPassword);
  await page.getByRole("button", { name: "Save and sign in" }).click();
  await expect(page.getByRole("button", { name: /east.manager\+1@example.com/ })).toBeVisible();
  expect((await page.request.get("/api/v1/users")).status()).toBe(403);
  expect(await product.admin.must("GET", "/users/east.manager+1@example.com")).toMatchObject({
    role: "demo-regional-manager",
    attributes: { region: "East", stores: ["Leeds, North", "007"] },
  });
});

test("an admin edits, disables and resets a user, and revokes their token", async ({ page, product, signInAs }) => {
  const { email, api } = await product.addUser("demo-warehouse", { floor: 3 });
  const status = async () => (await api.call("GET", "/account/tokens")).status;
  const dialog = page.getByRole("dialog");
  await signInAs("admin");
  await page.goto("/admin/users");

  await choose(page, email, "Role and attributes");
  await dialog.getByLabel("Role", { exact: true }).selectOption("demo-analyst");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("row", { name: email })).toContainText("demo-analyst");
  expect((await product.admin.must("GET", `/users/${email}`)).attributes).toEqual({ floor: 3 });
  await expect(page.getByRole("button", { name: `Actions for ${email}` })).toBeFocused();

  for (const [action, expected] of [
    ["Disable", 401],
    ["Enable", 200],
  ] as const) {
    await choose(page, email, action);
    await dialog.getByRole("button", { name: action }).click();
    await expect(dialog).toBeHidden();
    expect(await status()).toBe(expected);
  }

  await choose(page, email, "API tokens");
  await page.getByRole("button", { name: "Revoke API token" }).click();
  await page.getByRole("button", { name: "Revoke", exact: true }).click();
  await expect(page.getByText("No tokens yet.")).toBeVisible();
  expect(await status()).toBe(401);
  await page.getByRole("button", { name: "Close" }).click();

  await choose(page, email, "New invitation link");
  await dialog.getByRole("button", { name: "New invitation link" }).click();
  await page.goto(await page.getByLabel("One-time link").inputValue());
  await expect(page.getByText(`You will sign in as ${email}.`)).toBeVisible();
});

test("one changes one's own password, and makes a token that expires", async ({ page, product, signInAs, allow }) => {
  allow.error(/403/);
  const { email } = await signInAs("demo-warehouse");
  await page.goto("/account");
  await page.getByLabel("Token name").fill("<b>report</b>");
  await page.getByRole("button", { name: "Create token" }).click();
  const own = apiClient(product.url, await page.getByLabel("New token").inputValue());
  await expect(page.getByRole("listitem").filter({ hasText: "<b>report</b>" })).toContainText("Expires");
  await expectAccessible(page);
  const [{ expiresAt }] = (await own.must("GET", "/account/tokens")).tokens;
  expect((await own.call("POST", "/account/tokens", { expiresAt })).status).toBe(403);

  await choosePassword(page, "a brand new password");
  for (const [current, outcome] of [
    ["a guess", "The current password is wrong."],
    [testPassword, "Password changed"],
  ]) {
    await page.getByLabel("Current password").fill(current);
    await page.getByRole("button", { name: "Change password" }).click();
    await expect(page.getByText(outcome)).toBeVisible();
  }
  expect(await isSignedIn(page)).toBe(true);

  await forgetSignIn(page);
  await page.goto("/account");
  await signInWithPassword(page, email, "a brand new password");
  await expect(page).toHaveURL("/account");
});

test("signing out is recorded, and a copy of the cookie dies with it", async ({ page, context, product, signInAs }) => {
  const { email } = await signInAs("demo-warehouse");
  const copied = await context.cookies();
  await page.goto("/account");
  await page.getByRole("button", { name: email }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL("/sign-in");
  await context.addCookies(copied);
  expect(await isSignedIn(page)).toBe(false);
  const { events } = await product.admin.must("GET", `/audit?user=${email}&kind=auth`);
  expect(events).toContainEqual(expect.objectContaining({ action: "sign-out" }));
});
