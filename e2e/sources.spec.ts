import { expect, expectAccessible, test } from "./support/fixtures";
import { startPostgres } from "./support/postgres";
import { findProgram, installLine } from "./support/programs";
import type { ScratchDatabase } from "./support/scratch-database";

const schema = `
  CREATE TYPE firing AS ENUM ('bisque', 'glaze');
  CREATE TABLE kilns (id int PRIMARY KEY, name text NOT NULL UNIQUE);
  CREATE TABLE batches (id int PRIMARY KEY, kiln_id int REFERENCES kilns, kind firing, cost numeric(10,2));
  COMMENT ON TABLE batches IS 'One firing of a <b>kiln</b>'; COMMENT ON COLUMN batches.cost IS 'Fuel, in euros';
  CREATE VIEW dear_batches AS SELECT id FROM batches WHERE cost > 100;
  INSERT INTO batches SELECT generate_series(1, 12000); ANALYZE;`;

test.skip(!findProgram("postgres"), `needs postgres: ${installLine("postgres")}`);

let postgres: ScratchDatabase;
test.beforeAll(async () => {
  postgres = await startPostgres();
  await postgres.create("pottery", schema);
});
test.afterAll(() => postgres.stop());

test("an admin adds, browses, changes and deletes a source", async ({ page, signInAs, allow }) => {
  allow.error(/422/);
  await signInAs("admin");
  await page.goto("/admin/sources");

  await test.step("a wrong address is explained, and kept for correcting", async () => {
    await page.getByRole("button", { name: "Add a source" }).click();
    await page.getByLabel("Name").fill("陶坊");
    await page.getByLabel("Address").fill(postgres.url("potery", "postgres:hunter2"));
    await page.getByRole("button", { name: "Connect" }).click();
    await expect(page.getByRole("dialog")).toContainText("The server has no database named potery.");
    await expect(page.getByLabel("Address")).toHaveValue(/potery$/);
    await expectAccessible(page);
    await page.getByLabel("Address").fill(postgres.url("pottery", "postgres:hunter2"));
    await page.getByRole("button", { name: "Connect" }).click();
    await expect(page.getByRole("heading", { name: "陶坊" })).toBeVisible();
    expect(await page.content()).not.toContain("hunter2");
  });

  await test.step("tables show their columns, comments and keys", async () => {
    await page.getByText("public.batches").click();
    const columns = page.getByRole("region", { name: "Columns of public.batches" });
    await expect(columns).toContainText("→ public.kilns.id");
    await expect(columns).toContainText("Fuel, in euros");
    await expect(page.getByRole("paragraph").filter({ hasText: "One firing of a <b>kiln</b>" })).toBeVisible();
    await expectAccessible(page);
    await page.getByRole("searchbox", { name: "Search tables" }).fill("glazes");
    await expect(page.getByText("No table matches")).toBeVisible();
    await postgres.query("pottery", "CREATE TABLE glazes (id int)");
    await page.getByRole("button", { name: "Refresh" }).click();
    await expect(page.getByText("public.glazes")).toBeVisible();
  });

  await test.step("settings survive a change to the least-privilege login", async () => {
    await page.getByRole("tab", { name: "Settings" }).click();
    await page.getByLabel("Keep values local").click();
    await page.getByLabel("Extra functions").fill("public.shrinkage");
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("heading", { name: "Values stay local" })).toBeVisible();
    await page.getByRole("tab", { name: "Login" }).click();
    await postgres.query("pottery", await page.locator("pre").innerText());
    await expectAccessible(page);
    await page.getByLabel("New address").fill(postgres.url("pottery", "askwarden_reader"));
    await page.getByRole("button", { name: "Connect" }).click();
    await expect(page.getByText(postgres.url("pottery", "askwarden_reader"))).toBeVisible();
    await page.getByRole("tab", { name: "Settings" }).click();
    await expect(page.getByLabel("Extra functions")).toHaveValue("public.shrinkage");
  });

  await test.step("a failed refresh is shown, and a taken name is not replaced", async () => {
    await postgres.query("pottery", "ALTER ROLE askwarden_reader NOLOGIN");
    await page.getByRole("button", { name: "Refresh" }).click();
    await expect(page.getByText("The last refresh failed")).toBeVisible();
    await page.getByRole("main").getByRole("link", { name: "Sources" }).click();
    await expect(page.getByRole("row", { name: "陶坊" })).toContainText("Refresh failed");
    await page.getByRole("button", { name: "Add a source" }).click();
    await page.getByLabel("Name").fill("陶坊");
    await expect(page.getByRole("button", { name: "Connect" })).toBeDisabled();
    await page.keyboard.press("Escape");
  });

  await page.getByRole("link", { name: "陶坊" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("heading", { name: "Sources" })).toBeVisible();
  await expect(page.getByRole("link", { name: "陶坊" })).toHaveCount(0);
});

test("others learn only the names and descriptions of the sources that their role can read", async ({ product }) => {
  const url = postgres.url("pottery");
  await product.admin.must("PUT", "/sources/open", { url, description: "Firings" });
  await product.admin.must("PUT", "/sources/shut", { url });
  const { api } = await product.addUser({
    permissions: ["ask"],
    sources: { open: { tables: { "public.kilns": {} } } },
  });
  expect(await api.must("GET", "/sources")).toEqual({ sources: [{ name: "open", description: "Firings" }] });
  for (const path of ["", "/tables", "/grant-script"]) {
    expect((await api.call("GET", `/sources/open${path}`)).status).toBe(403);
  }
  expect((await api.call("PUT", "/sources/open", { url })).status).toBe(403);
  for (const name of ["open", "shut"]) await product.admin.must("DELETE", `/sources/${name}`);
});
