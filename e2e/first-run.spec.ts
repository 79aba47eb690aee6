import { expect, expectAccessible, test, testPassword } from "./support/fixtures";
import { choosePassword, forgetSignIn, signInWithPassword } from "./support/sign-in-forms";

test.use({ productEnv: { ASKWARDEN_DEMO: "true" } });

test("the printed link creates the first admin, once", async ({ page, product }) => {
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
  await expect(page).toHaveURL("/admin/start");
  expect((await page.request.get("/api/v1/users/owner@example.com")).status()).toBe(200);

  await forgetSignIn(page);
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  await page.goto("/sign-in");
  await signInWithPassword(page, "owner@example.com", "not the password");
  await expect(page.getByText("The email or the password is wrong.")).toBeVisible();
  await signInWithPassword(page, "owner@example.com", testPassword);
  await expect(page).toHaveURL("/");
});

test("the checklist ticks what exists, and removes the demo", async ({ page, product, signInAs }) => {
  const done = (title: string) => page.getByRole("listitem").filter({ hasText: title }).getByLabel("Done");
  await signInAs("admin");
  await page.goto("/admin/start");
  await expect(done("Choose a model")).toBeVisible();
  for (const title of ["Ask a first", "Connect your", "Teach it", "Decide who"]) await expect(done(title)).toBeHidden();
  await expectAccessible(page);

  await product.admin.must("POST", "/ask", { question: "What is the total revenue?", source: "starter" });
  await product.addUser({ sources: { shop: { tables: { "shop.stock": {} } } } });
  const skill = "---\nname: house-style\ndescription: How we word answers\n---\nBe brief.\n";
  await product.admin.must("PUT", "/skills/house-style", { files: { "SKILL.md": skill } });
  await page.reload();
  for (const title of ["Ask a first", "Teach it", "Decide who", "Bring in"]) await expect(done(title)).toBeVisible();

  await page.getByRole("button", { name: "Remove the demo" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove the demo" }).click();
  await expect(done("Remove the demo")).toBeVisible();
  expect((await product.admin.must("GET", "/sources")).sources).toEqual([]);
});
