import type { Page } from "@playwright/test";
import { expect, expectAccessible, test, testPassword } from "./support/fixtures";

test.use({ productEnv: { ASKWARDEN_DEMO: "false" } });

async function choosePassword(page: Page, password: string, repeated = password) {
  await page.getByLabel("New password").fill(password);
  await page.getByLabel("Repeat the password").fill(repeated);
}

async function signIn(page: Page, email: string, password: string) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("the printed link creates the first admin, once", async ({ page, product, context, allow }) => {
  allow.error(/404/);
  await page.goto("/");
  await expect(page).toHaveURL(`${product.url}/sign-in`);
  await expect(page.getByText("There is no admin yet")).toBeVisible();
  await expectAccessible(page);

  const link = String(product.output().match(/http\S+\/setup\S+/));
  await page.goto(link);
  await expectAccessible(page);
  await page.getByLabel("Email").fill("Owner@example.com");
  await choosePassword(page, testPassword);
  await page.getByRole("button", { name: "Create admin" }).click();
  await expect(page).not.toHaveURL(/setup/);
  expect((await page.request.get("/api/v1/users/owner@example.com")).status()).toBe(200);

  await context.clearCookies();
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  await page.goto("/sign-in");
  await signIn(page, "owner@example.com", "not the password");
  await expect(page.getByText("The email or the password is wrong.")).toBeVisible();
  await signIn(page, "owner@example.com", testPassword);
  await expect(page).not.toHaveURL(/sign-in/);
});
