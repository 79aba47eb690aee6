import { expect, expectAccessible, test, testPassword } from "./support/fixtures";
import { choosePassword, signInWithPassword } from "./support/sign-in-forms";

test.use({ productEnv: { ASKWARDEN_DEMO: "false" } });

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
  await signInWithPassword(page, "owner@example.com", "not the password");
  await expect(page.getByText("The email or the password is wrong.")).toBeVisible();
  await signInWithPassword(page, "owner@example.com", testPassword);
  await expect(page).not.toHaveURL(/sign-in/);
});
