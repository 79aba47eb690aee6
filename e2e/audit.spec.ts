import { readFileSync, writeFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { runCommandLine } from "./support/command-line";
import { expect, expectAccessible, signIn, test } from "./support/fixtures";
import { button, chooseChinese, download } from "./support/page-actions";
import { startPostgres } from "./support/postgres";
import { startProduct } from "./support/product";
import { findProgram, installLine } from "./support/programs";
import { runSql } from "./support/scripted-model";

const analyst = "demo-analyst";
const rowsOf = (page: Page): Locator => page.getByRole("main").locator("li:has(> button > time)");

test("a burst of refusals stands out, and the charts and the address filter the list", async ({
  page,
  product,
  signInAs,
}) => {
  const { email, api } = await product.addUser(analyst);
  await api.must("POST", "/sql", { source: "shop", sql: "SELECT '<b>bold</b>' AS harmless FROM products LIMIT 1" });
  for (let n = 0; n < 11; n++) await api.call("POST", "/sql", { source: "shop", sql: `SELECT * FROM salaries_${n}` });
  await api.call("POST", "/sql", { source: "shop", sql: "DROP TABLE orders" });
  await signInAs("auditor");
  await page.goto("/");
  await expect(page).toHaveURL("/audit");
  const burst = page.getByText(`${email} was refused 12 times`);
  await expect(burst).toBeVisible();
  await expectAccessible(page);

  await burst.locator("../../..").getByRole("button", { name: "Show them" }).click();
  await expect(rowsOf(page)).toHaveCount(12);
  await page.getByRole("button", { name: /^not-a-select/ }).click();
  await expect(rowsOf(page)).toHaveText([/DROP TABLE orders/]);
  await page.reload();
  await expect(rowsOf(page)).toHaveText([/DROP TABLE orders/]);
  await page.goBack();
  await expect(rowsOf(page)).toHaveCount(12);

  await page.goto(`/audit?user=${email}`);
  await page.getByRole("toolbar").getByRole("button").first().click();
  await expect(page.getByText("No events match")).toBeVisible();
  await page.getByLabel("Period").selectOption("24h");
  await expect(rowsOf(page).last()).toContainText("<b>bold</b>");
});

test("one search says who read a column, and the live tail follows without filling the log", async ({
  page,
  product,
  signInAs,
}) => {
  const [reader, other] = [await product.addUser(analyst), await product.addUser(analyst)];
  await reader.api.must("POST", "/sql", { source: "shop", sql: "SELECT c.phone FROM customers c LIMIT 1" });
  await other.api.must("POST", "/sql", { source: "shop", sql: "SELECT city AS phone FROM customers LIMIT 1" });
  const auditor = await signInAs("auditor");
  await page.goto("/audit");
  await page.getByRole("searchbox").fill("customers.phone");
  await page.keyboard.press("Enter");
  const readers = page.getByRole("region", { name: "Who read customers.phone" });
  await expect(readers).toContainText(reader.email);
  await expect(readers).not.toContainText(other.email);
  await expectAccessible(page);

  await page.getByRole("switch", { name: "Live" }).click();
  for (const name of ["first_live", "second_live"]) {
    await reader.api.must("POST", "/sql", { source: "shop", sql: `SELECT phone AS ${name} FROM customers LIMIT 1` });
    await expect(rowsOf(page).first()).toContainText(name);
  }
  const { events } = await product.admin.must("GET", `/audit?user=${auditor.email}&action=audit.read`);
  expect(events.filter(({ filter }) => filter.q)).toMatchObject([{ filter: { q: "customers.phone" } }]);
  expect((await auditor.api.call("POST", "/sql", { source: "shop", sql: "SELECT 1" })).status).toBe(403);
});

test("a timeline shows the SQL as run to an auditor, and not to the asker", async ({ page, model, signInAs }) => {
  const asker = await signInAs("demo-regional-manager", { region: "North" });
  model.script(runSql("SELECT count(*) AS order_count FROM orders WHERE status <> 'cancelled'"), "That is the count.");
  const { runId } = await asker.api.must("POST", "/ask", { question: "Count all the orders, please", source: "shop" });
  await page.goto("/");
  await page.getByRole("link", { name: "My activity" }).click();
  await rowsOf(page).filter({ hasText: "Count all the orders" }).getByRole("button").click();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Open the question’s timeline" }).click();
  await expect(page.getByRole("figure", { name: "SQL as written" })).toContainText("order_count");
  await expect(page.getByRole("main")).toContainText("1 row");
  await expect(page.getByRole("main")).not.toContainText("North");
  expect((await asker.api.call("GET", `/audit?runId=${runId}`)).status).toBe(403);

  await signInAs(analyst);
  await page.reload();
  await expect(page.getByText("The log holds no such question")).toBeVisible();

  await signInAs("auditor");
  await page.reload();
  await expect(page.getByRole("heading", { name: "Count all the orders, please" })).toBeVisible();
  await expect(page.getByRole("figure", { name: "SQL as run" })).toContainText("North");
  await expect(page.getByRole("list", { name: "Calls, in order" })).toContainText(/Question.*Model.*Query/);
  await expectAccessible(page);
});

test("a change shows its before and after, and access can be seen as it was", async ({ page, product, signInAs }) => {
  const policy = (rules: object): object => ({ sources: { shop: { tables: { "shop.products": rules } } } });
  const { role, email } = await product.addUser(policy({}));
  await product.admin.must("PUT", `/roles/${role}`, policy({ hiddenColumns: ["cost"] }));
  await signInAs("admin");
  await page.goto(`/audit?kind=admin&q=role.save+${role}`);
  await rowsOf(page).first().getByRole("button").click();
  await expect(page.getByRole("row", { name: /hiddenColumns/ })).toContainText("—cost");

  await page.getByRole("button", { name: "More" }).click();
  await page.getByRole("menuitem", { name: "Retention" }).click();
  await page.getByLabel("Days to keep details").fill("400");
  await page.keyboard.press("Enter");
  await expect.poll(() => product.admin.must("GET", "/audit/retention")).toEqual({ days: 400 });

  await page.getByRole("button", { name: "More" }).click();
  await page.getByRole("menuitem", { name: "Who could see what" }).click();
  await expect(page.locator("dl", { hasText: email })).toContainText("Hidden: cost");
  await expect(page.locator("dl div", { hasText: "starter/starter.*" }).first()).toContainText("sales_data");
  await expectAccessible(page);
  await page.getByLabel("At", { exact: true }).fill("2020-01-01T00:00");
  await expect(page.getByText("Nobody had access then")).toBeVisible();
});

test("evidence from the page verifies offline, and an edited copy does not", async ({
  page,
  product,
  signInAs,
}, info) => {
  await product.admin.must("POST", "/sql", { source: "shop", sql: "SELECT 'evidence-marker'" });
  await signInAs("auditor");
  await page.goto("/audit");
  await page.getByRole("button", { name: "Verify" }).click();
  await expect(page.getByText("The log is whole")).toBeVisible();
  await expectAccessible(page);
  const kept = info.outputPath("kept.json");
  writeFileSync(kept, await download(button(page, "Save a checkpoint")));
  await page.locator("input[type=file]").setInputFiles(kept);
  await expect(page.getByText("It agrees with the checkpoint in kept.json")).toBeVisible();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Export evidence" }).click();
  const file = info.outputPath("evidence.jsonl");
  writeFileSync(file, await download(page.getByRole("link", { name: "Download" })));

  const audit = (...args: string[]): ReturnType<typeof runCommandLine> =>
    runCommandLine(["audit", ...args], { ASKWARDEN_URL: product.url, ASKWARDEN_TOKEN: product.admin.token });
  const offline = (): ReturnType<typeof runCommandLine> =>
    runCommandLine(["audit", "verify", file, "--checkpoint", kept], {
      ASKWARDEN_URL: product.url,
      ASKWARDEN_TOKEN: "none",
    });
  expect(await offline()).toMatchObject({ code: 0, out: expect.stringContaining("Verified") });
  expect(await audit("export", file)).toMatchObject({ code: 0 });
  expect(await offline()).toMatchObject({ code: 0 });
  writeFileSync(file, readFileSync(file, "utf8").replace("evidence-marker", "something-else"));
  expect(await offline()).toMatchObject({ code: 1, out: expect.stringMatching(/^Broken at link \d+/) });
  expect(await audit("verify", file)).toMatchObject({ code: 1, errors: expect.stringContaining("--key") });
  expect((await audit("export", "--lines", "--after", "1")).out).toMatch(/^\{"seq":2,/);
});

test("the page finds tampering in the store, and an admin rebuilds what can be", async ({ browser }) => {
  test.skip(!findProgram("postgres"), installLine("postgres"));
  const postgres = await startPostgres();
  const env = { ASKWARDEN_STORE_URL: await postgres.create("store"), ASKWARDEN_SECRET: "s".repeat(32) };
  const product = await startProduct({ ...env, ASKWARDEN_DEMO: "false" });
  const page = await browser.newPage({ baseURL: product.url, locale: "en-US" });
  try {
    await signIn(page, product, (await product.addUser("admin")).email);
    await product.admin.must("GET", "/audit");
    await postgres.query("store", "DELETE FROM audit_events WHERE seq = 1");
    await page.goto("/audit");
    await page.getByRole("button", { name: "Verify" }).click();
    await expect(page.getByText("the dashboard’s tables differ")).toBeVisible();
    await page.getByRole("button", { name: "Rebuild" }).click();
    await expect(page.getByText("The log is whole")).toBeVisible();

    await postgres.query("store", "SET session_replication_role = replica; DELETE FROM audit_links WHERE seq = 3");
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Verify" }).click();
    await expect(page.getByText("The log is broken at link 3")).toBeVisible();
  } finally {
    await page.close();
    await product.stop();
    await postgres.stop();
  }
});

test("it fits a phone, in Chinese and in the dark", async ({ page, product, signInAs }) => {
  await signInAs("auditor");
  await chooseChinese(page, product.url);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 375, height: 740 });
  await page.goto("/audit");
  await expect(page.getByRole("heading", { name: "按规则统计拒绝" })).toBeVisible();
  await rowsOf(page).first().getByRole("button").click();
  expect(await page.getByRole("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
  await expectAccessible(page);
});
