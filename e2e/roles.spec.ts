import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./support/fixtures";
import { startPostgres } from "./support/postgres";
import { findProgram, installLine } from "./support/programs";

const open = (page: Page, table: string) => page.getByRole("button", { name: table, exact: true }).click();
const show = (page: Page, column: string, as: string) =>
  page
    .getByRole("radiogroup", { name: `Visibility of ${column}` })
    .getByRole("radio", { name: as })
    .click();

async function save(page: Page) {
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Unsaved changes", { exact: true })).toBeHidden();
}

test("a role built in the editor holds for its user as its preview showed", async ({
  page,
  product,
  signInAs,
  allow,
}) => {
  allow.error(/422|409/);
  await signInAs("admin");
  await page.goto("/admin/roles");
  await expectAccessible(page);
  await page.getByRole("button", { name: "New role" }).click();
  await page.getByLabel("Name").fill("区域经理");
  await page.getByRole("button", { name: "Continue" }).click();
  await page.getByLabel("Source", { exact: true }).selectOption("shop");
  await page.getByLabel("Grant all of shop").click();
  await page.getByLabel("Grant shop.stock").click();
  await page.getByRole("button", { name: "Mask or hide them" }).click();

  await open(page, "customers");
  await page.getByLabel("Text shown for customers.email").fill("(withheld)");
  await show(page, "customers.phone", "Hidden");
  await page.getByLabel("Only rows that match a filter").click();
  await page.getByLabel("Filter", { exact: true }).fill("regoin = :region");
  await page.getByLabel("Value of region").fill("North");
  await page.getByRole("button", { name: "Preview" }).click();
  await expect(page.getByText("its row filter is not valid")).toBeVisible();
  await page.getByLabel("Filter", { exact: true }).fill("region = :region");
  await page.getByRole("button", { name: "Preview" }).click();
  const preview = page.getByLabel("Preview", { exact: true }).first();
  await expect(preview).toContainText("(withheld)");
  await expect(preview).not.toContainText(/@|phone|birth_date|South/);
  await expectAccessible(page);

  await page.getByRole("tab", { name: "Permissions and limits" }).click();
  await page.getByLabel("Run their own SQL").click();
  await page.getByLabel("Rows in a result").fill("7");
  await page.getByLabel("Time for a query").fill("12.5");
  await page.getByLabel("Show the SQL and wait").click();
  await expectAccessible(page);
  await page.getByRole("tab", { name: "Skills, documents and tools" }).click();
  await page.getByLabel("shop-sales").click();
  await expectAccessible(page);
  await save(page);

  expect(await product.admin.must("GET", "/roles/区域经理")).toMatchObject({
    timeoutMs: 12_500,
    confirmSql: true,
    skills: ["shop-sales"],
  });
  const { api } = await product.addUser("区域经理", { region: "North" });
  const run = (sql: string, as = api) => as.call("POST", "/sql", { source: "shop", sql });
  expect((await run("SELECT DISTINCT region, email FROM customers")).body.rows).toEqual([["North", "(withheld)"]]);
  expect((await run("SELECT id FROM orders")).body.rows).toHaveLength(7);
  for (const sql of ["SELECT phone FROM customers", "SELECT * FROM stock"]) expect((await run(sql)).status).toBe(403);
  const ofNorth = `SELECT count(*) FROM order_lines l JOIN orders o ON o.id = l.order_id
    JOIN customers c ON c.id = o.customer_id WHERE c.region = 'North'`;
  const [seen, expected] = await Promise.all([run("SELECT count(*) FROM order_lines"), run(ofNorth, product.admin)]);
  expect([seen.status, seen.body.rows]).toEqual([200, expected.body.rows]);

  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("One user holds the role")).toBeVisible();
});

test("edits are not lost by a link, and do not overwrite another admin's", async ({
  page,
  product,
  signInAs,
  allow,
}) => {
  allow.error(/409/);
  await product.admin.must("PUT", "/roles/contested", { permissions: ["ask", "export"] });
  await signInAs("admin");
  await page.goto("/admin/roles/contested");
  await page.getByLabel("Source", { exact: true }).selectOption("shop");
  await page.getByLabel("Grant shop.products").click();
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await page.getByRole("link", { name: "Users" }).click();
  await asked;
  await product.admin.must("PUT", "/roles/contested", { permissions: ["ask"] });
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Someone else has saved")).toBeVisible();
  expect((await product.admin.must("GET", "/roles/contested")).permissions).toEqual(["ask"]);
});

test("after the database changes, the editor shows what awaits review", async ({ page, product, signInAs }) => {
  test.skip(!findProgram("postgres"), `needs postgres: ${installLine("postgres")}`);
  const postgres = await startPostgres();
  try {
    const url = await postgres.create(
      "crm",
      `CREATE TABLE people (id int, ssn text); CREATE TABLE notes (id int);
       DO $$ BEGIN FOR n IN 1..300 LOOP EXECUTE format('CREATE TABLE archive_%s (id int)', n); END LOOP; END $$`,
    );
    await product.admin.must("PUT", "/sources/crm", { url });
    const tables = { "public.people": { hiddenColumns: ["ssn"] }, "public.notes": {} };
    const user = await product.addUser({ permissions: ["sql"], sources: { crm: { tables } } });
    await postgres.query("crm", "ALTER TABLE people ADD grade int, ADD city text; DROP TABLE notes");
    await product.admin.must("POST", "/sources/crm/refresh");

    await signInAs("admin");
    await page.goto("/admin/roles");
    await page.getByRole("row").filter({ hasText: "2 to review" }).getByRole("link", { name: user.role }).click();
    await page.getByRole("button", { name: "Remove from the role" }).click();
    await page.getByRole("listitem").filter({ hasText: "stays hidden" }).getByRole("button", { name: "Show" }).click();
    await show(page, "people.grade", "Hidden");
    expect(await page.getByRole("list", { name: "Tables and columns" }).getByRole("listitem").count()).toBeLessThan(60);
    await expectAccessible(page);
    await postgres.query("crm", "ALTER TABLE people ADD diagnosis text");
    await product.admin.must("POST", "/sources/crm/refresh");
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
    await expect(page.getByText("grade, city, diagnosis")).toBeVisible();
    await show(page, "people.diagnosis", "Hidden");
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByRole("dialog", { name: "Open what is new?" }).getByRole("button", { name: "Save" }).click();
    await expect(page.getByText("New since this role was saved")).toBeHidden();
    const { columns } = await user.api.must("POST", "/sql", { source: "crm", sql: "SELECT * FROM people" });
    expect(columns).toMatchObject([{ name: "id" }, { name: "city" }]);
  } finally {
    await product.admin.call("DELETE", "/sources/crm");
    await postgres.stop();
  }
});
