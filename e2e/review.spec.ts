import { expect, expectAccessible, test } from "./support/fixtures";
import { button, textbox } from "./support/page-actions";
import { runSql } from "./support/scripted-model";
import { skillFile } from "./support/skill-file";

const sources = { starter: { tables: { "starter.inventory_items": {} } } };
const [wrong, right] = [
  "SELECT count(*) + 73100 AS n FROM inventory_items",
  "SELECT count(*) AS n FROM inventory_items",
];

test.afterAll(({ product }) => product.admin.call("PATCH", "/skills/shelves", { enabled: false }));

test("a reviewer turns feedback into a verified query and a test", async ({ page, product, model, signInAs }) => {
  const files = { "SKILL.md": skillFile("shelves", "", "Items on shelves."), "skill.yaml": "source: starter\n" };
  await product.admin.must("PUT", "/skills/shelves", { files });
  const asker = await product.addUser({ permissions: ["ask"], sources, skills: ["shelves"] });
  const ask = (question: string) => asker.api.must("POST", "/ask", { question });
  model.script(runSql(wrong), "That many.");
  const { runId } = await ask("How many items are on the shelves?");
  const feedback = { rating: "down", reason: "wrong-figures", comment: "Far <b>too</b> many" };
  await asker.api.must("PUT", `/runs/${runId}/feedback`, feedback);
  model.script({ tool: "decline", input: { reason: "I cannot tell." } });
  await ask("How full are the shelves?");
  await ask("Who dusts the shelves?");

  await signInAs({ permissions: ["edit-skills"], sources, skills: ["shelves"] });
  await page.goto("/review");
  const entry = (question: string) => page.getByRole("button", { name: question });

  await test.step("the reason and the SQL show, and rows only once it is run again", async () => {
    await expect(entry("How many items are on")).toContainText("Far <b>too</b> many");
    await expect(entry("How many items are on")).toContainText("The figures are wrong");
    await entry("How many items are on").click();
    await expect(textbox(page, "The SQL that answers it")).toHaveText(wrong);
    await expect(page.getByRole("main")).not.toContainText(/73,?104/);
    await button(page, "Run as myself").click();
    await expect(page.getByRole("main")).toContainText(/73,?104/);
    await expectAccessible(page);
  });

  await test.step("one click makes the correction a verified query", async () => {
    await textbox(page, "The SQL that answers it").fill(right);
    await button(page, "As a verified query").click();
    await expect(entry("How many items are on")).toHaveCount(0);
    expect((await ask("How many items are on the shelves?")).results).toMatchObject([
      { verified: true, rows: [["4"]] },
    ]);
  });

  await test.step("an unanswered question becomes a test, or is dismissed", async () => {
    await page.getByRole("tab", { name: "Unanswered" }).click();
    await entry("How full are").click();
    await textbox(page, "The SQL that answers it").fill(right);
    await button(page, "As a test").click();
    await expect(page.getByText("Published in version 3 of shelves")).toBeVisible();
    await entry("Who dusts").click();
    await button(page, "Dismiss").click();
    await expect(entry("Who dusts")).toHaveCount(0);
    const { files: taught } = await product.admin.must("GET", "/skills/shelves");
    expect(taught["skill.yaml"]).toMatch(/tests:\n +- question: How full are the shelves/);
    expect(JSON.stringify(await product.admin.must("GET", "/review"))).not.toContain("the shelves");
  });
});
