import { expect, expectAccessible, test } from "./support/fixtures";
import { button, textbox } from "./support/page-actions";
import { startPostgres } from "./support/postgres";
import { findProgram, installLine } from "./support/programs";
import { createRentals } from "./support/rentals";
import type { ScratchDatabase } from "./support/scratch-database";
import { runSql } from "./support/scripted-model";
import { expectSaved, openTab, publish } from "./support/skill-page";

const byRating = "SELECT count(*) AS films FROM film WHERE rating = :rating";
const stillOut = "SELECT count(*) FROM rental WHERE return_date IS NULL";
const byCategory = `SELECT c.name AS category, sum(p.amount) AS revenue
FROM payment p
JOIN rental r USING (rental_id)
JOIN inventory i USING (inventory_id)
JOIN film_category fc USING (film_id)
JOIN category c USING (category_id)
GROUP BY c.name ORDER BY revenue DESC LIMIT 6`;

test.skip(!findProgram("postgres"), `needs postgres: ${installLine("postgres")}`);

let postgres: ScratchDatabase;
let dataSet: string;
test.beforeAll(async () => {
  postgres = await startPostgres();
  dataSet = await createRentals(postgres, "rentals");
});
test.afterAll(async ({ product }) => {
  await product.admin.call("PATCH", "/skills/film-rentals", { enabled: false });
  await product.admin.call("DELETE", "/sources/rentals");
  await postgres.stop();
});

test("an analyst teaches a domain, sees a schema change break it, and rolls back", async ({
  page,
  product,
  model,
  signInAs,
}, info) => {
  test.slow();
  info.annotations.push({ type: "data", description: dataSet });
  await product.admin.must("PUT", "/sources/rentals", { url: postgres.url("rentals") });
  await product.admin.must("PUT", "/roles/rentals-analyst", {
    permissions: ["ask", "edit-skills"],
    sources: { rentals: { tables: { "public.*": {} } } },
    skills: ["film-rentals"],
  });
  const analyst = await signInAs("rentals-analyst");
  const dialog = page.getByRole("dialog");
  const tryPane = page.getByRole("complementary", { name: "Try the draft" });
  const ask = (question: string) => analyst.api.must("POST", "/ask", { question });
  const [[pgFilms]] = await postgres.query("rentals", "SELECT count(*) FROM film WHERE rating = 'PG'");

  await test.step("draft from tables", async () => {
    await page.goto("/skills");
    await expect(page.getByText("No skills yet")).toBeVisible();
    await button(page, "New skill").click();
    await textbox(dialog, "Name").fill("Film rentals");
    for (const table of ["film", "category", "film_category", "inventory", "rental", "payment"]) {
      await dialog.getByRole("checkbox", { name: `public.${table}`, exact: true }).check();
    }
    await expectAccessible(page);
    model.script("I have nothing to add.");
    await button(dialog, "Draft from tables").click();
    await expect(textbox(page, "Instructions")).toContainText("`film` has one row per `film_id`");
    await expect(page.getByRole("button", { name: /^\d+ tokens$/ })).toBeVisible();
  });

  await test.step("correct it, with names completed from the catalog", async () => {
    await textbox(page, "When to use it").fill("Film rentals, revenue, categories and ratings.");
    await textbox(page, "Instructions").press("ControlOrMeta+End");
    await page.keyboard.type("\nA rental is still out while it has no return_d");
    await page.getByRole("option", { name: "return_date", exact: true }).click();
    await expect(textbox(page, "Instructions")).toContainText("while it has no return_date");
    await expectAccessible(page);

    await openTab(page, "Tables");
    await button(page, "Describe rental_rate").click();
    await textbox(page, "Description of rental_rate").fill("List price: not what was paid");
    await textbox(page, "Unit of rental_rate").fill("USD");
    await textbox(page, "Other names for rental_rate").fill("price, 租金");
    await page.keyboard.press("Enter");
    await expectAccessible(page);
    await openTab(page, "Files");
    await button(page, "skill.yaml").click();
    await expect(textbox(page, "skill.yaml")).toContainText("synonyms: [price, 租金]");
  });

  await test.step("add a verified query, whose mistake is shown in place", async () => {
    await openTab(page, "Queries");
    await button(page, "Add a query").click();
    await page.keyboard.type("How many films are rated {rating}?");
    await page.getByLabel("Kind of rating").selectOption("public.film.rating");
    await textbox(page, "SQL").fill(byRating.replace("WHERE rating", "WHERE ratng"));
    await expect(page.getByRole("tabpanel").getByRole("listitem")).toContainText("ratng");
    await expectAccessible(page);
    await textbox(page, "SQL").fill(byRating);
    await expect(page.getByRole("button", { name: /\d problem/ })).toHaveCount(0);

    await button(page.getByRole("tabpanel"), "Try it").click();
    await page.keyboard.type("PG");
    await page.keyboard.press("Enter");
    await expect(tryPane).toContainText("No model call");
    await expect(tryPane).toContainText(pgFilms);
  });

  await test.step("keep the model's right answer, and add a test", async () => {
    model.script(runSql(byCategory), "These categories earn the most.");
    await textbox(tryPane, "Ask a question").fill("Which categories earn the most?");
    await page.keyboard.press("Enter");
    await button(tryPane, "Keep as a verified query").click();
    expect(model.requests[0].text).toContain("still out while it has no return_date");
    await expect(page.getByRole("tab", { name: "Queries 2" })).toBeVisible();

    await openTab(page, "Tests");
    await button(page, "Add a test").click();
    await page.keyboard.type("How many rentals are still out?");
    await textbox(page, "SQL that gives the right result").fill(stillOut);
    model.script(runSql("SELECT count(*) FROM rental"), "That many.");
    await button(page, "Run all").click();
    await expect(page.getByText("Wrong result")).toBeVisible();
    model.script(({ messages }) => (messages.at(-1).role === "tool" ? "That many." : runSql(stillOut)));
    await button(page, "Run").click();
    await expect(page.getByText("1 of 1 passed.")).toBeVisible();
    await expectAccessible(page);
  });

  await test.step("publish, knowing who will read it and what it changes", async () => {
    await button(page, "Publish").click();
    await expect(dialog).toContainText(analyst.role);
    await expect(dialog.getByText("Now verified")).toHaveCount(2);
    await expect(dialog.getByRole("button", { name: /still out/ })).toContainText("Passed");
    await expectAccessible(page);
    await publish(page, 1, "First lesson");
  });

  await test.step("ask in the chat", async () => {
    model.script("The model was not needed.");
    await page.getByRole("link", { name: "Chat", exact: true }).click();
    await page.waitForURL("/");
    await page.getByRole("main").locator("textarea").fill("how many films are rated PG");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("article")).toContainText("Verified");
    await expect(page.getByRole("article")).toContainText(pgFilms);
    // The preview of the publication may still be asking its own question.
    expect(model.requests.filter(({ text }) => text.includes("Question: how many films"))).toEqual([]);
  });

  async function renameColumn(from: string, to: string): Promise<void> {
    await postgres.query("rentals", `ALTER TABLE film RENAME ${from} TO ${to}`);
    await product.admin.must("POST", "/sources/rentals/refresh");
  }

  await test.step("a renamed column marks the skill, and its query stops serving", async () => {
    await renameColumn("rating", "age_rating");
    await page.getByRole("link", { name: "Skills", exact: true }).click();
    const row = page.getByRole("row", { name: /film-rentals/ });
    await expect(row).toContainText("Broken");
    await expect(row).toContainText('public.film has no column "rating"');
    await expect(row).toContainText("100%");
    await expectAccessible(page);
    expect((await ask("How many films are rated PG?")).results).toEqual([]);
    await row.getByRole("link").click();
    await expect(page.getByText("Version 1 names things that are gone")).toBeVisible();
  });

  await test.step("mend it", async () => {
    await openTab(page, "Queries");
    await page.getByLabel("Kind of rating").selectOption("public.film.age_rating");
    await textbox(page, "SQL").fill(byRating.replace("WHERE rating", "WHERE age_rating"));
    await expectSaved(page);
    await publish(page, 2, "Follow the renamed column");
    await expect(page.getByText("Healthy")).toBeVisible();
  });

  await test.step("the rename is undone, so roll back", async () => {
    await renameColumn("age_rating", "rating");
    await page.reload();
    await expect(page.getByText("Broken", { exact: true })).toBeVisible();
    await openTab(page, "History");
    await expect(textbox(page, "skill.yaml: v1")).toContainText("WHERE rating =");
    await expect(textbox(page, "skill.yaml: v2")).toContainText("WHERE age_rating =");
    await expectAccessible(page);
    await page.getByRole("button", { name: /First lesson/ }).click();
    await button(page, "Roll back to v1").click();
    await button(dialog, "Roll back").click();
    await expect(page.getByText("Healthy")).toBeVisible();
    await expect(page.getByRole("button", { name: /Rolled back to version 1/ })).toContainText("v3");
    await openTab(page, "Queries");
    await expect(textbox(page, "SQL")).toHaveText(byRating);
    expect((await ask("How many films are rated PG?")).results).toMatchObject([{ verified: true, rows: [[pgFilms]] }]);
  });
});
