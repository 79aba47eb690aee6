import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { expect, expectAccessible, test } from "./support/fixtures";
import { button, chooseFiles, download, fileOf, textbox } from "./support/page-actions";
import { skillFile } from "./support/skill-file";
import { expectSaved } from "./support/skill-page";

async function offer(page: Page, how: string, files): Promise<void> {
  await page.goto("/skills");
  await button(page, "Import").click();
  await chooseFiles(button(page, how), files);
}

test.afterAll(({ product }) => product.admin.call("PATCH", "/skills/from-folder", { enabled: false }));

test("a folder is imported but for its malformed skill, and its export comes back unchanged", async ({
  page,
  product,
  signInAs,
}, info) => {
  const folder = info.outputPath("lessons");
  const good = skillFile("from-folder", "第一课");
  for (const [name, text] of Object.entries({ "from-folder": good, malformed: "---\nname: malformed\n---\n" })) {
    await mkdir(join(folder, "deep", name), { recursive: true });
    await writeFile(join(folder, "deep", name, "SKILL.md"), text);
  }
  await signInAs("admin");
  await offer(page, "Choose a folder", folder);
  const entries = page.getByRole("dialog").getByRole("listitem");
  await expect(entries.filter({ hasText: "malformed" })).toContainText(
    /Refused.*"description" is missing.*SKILL.md, line/,
  );
  await expect(entries.filter({ hasText: "from-folder" })).toContainText(/Will be published.*demo-analyst/);
  expect((await product.admin.must("GET", "/skills?q=from-folder")).skills).toEqual([]);
  await expectAccessible(page);
  await button(page, "Import 1 skill").click();
  await page.getByRole("dialog").getByRole("link", { name: "from-folder" }).click();

  await button(page.getByRole("main"), "More").click();
  const buffer = await download(page.getByRole("menuitem", { name: /Export/ }));
  expect(strFromU8(unzipSync(buffer)["from-folder/SKILL.md"])).toBe(good);
  await offer(page, "Choose files", { name: "from-folder.zip", mimeType: "application/zip", buffer });
  await expect(entries).toContainText("Unchanged");
});

test("a DB-GPT skill that needs a missing tool comes in as a draft, with the tool named", async ({
  page,
  signInAs,
}) => {
  const metadata = { name: "chart_maker", description: "Draws charts.", skill_type: "custom" };
  const skill = { metadata, prompt_template: "Draw it.", required_tools: ["python_plot"] };
  await signInAs("admin");
  await offer(page, "Choose files", fileOf("chart_maker.json", JSON.stringify(skill)));
  await expect(page.getByRole("dialog")).toContainText('There is no tool named "python_plot"');
  await button(page, "Import 1 skill").click();
  await page.getByRole("dialog").getByRole("link", { name: "chart-maker" }).click();
  await expect(textbox(page, "Instructions")).toHaveText("Draw it.");
  await expect(page.getByRole("tab", { name: "Settings has problems" })).toBeVisible();
});

test("a second dbt import shows its diff and keeps people's edits", async ({ page, signInAs }) => {
  function manifest(description: string) {
    const model = { resource_type: "model", name: "orders", schema: "shop" };
    const nodes = {
      "model.mart.orders": { ...model, original_file_path: "models/finance/orders.sql", description, columns: {} },
    };
    return fileOf("manifest.json", JSON.stringify({ metadata: { dbt_version: "1.9.0", project_name: "mart" }, nodes }));
  }
  await signInAs({ permissions: ["edit-skills"], sources: { shop: { tables: { "shop.orders": {} } } }, skills: ["*"] });
  const imported = page.getByRole("dialog").getByRole("link", { name: /finance/ });
  await offer(page, "Choose files", manifest("One row per order"));
  await button(page, "Import 1 skill").click();
  await imported.click();
  await textbox(page, "When to use it").fill("Written by a person.");
  await expectSaved(page);

  await offer(page, "Choose files", manifest("One row per paid order"));
  await button(page, "What changes").click();
  await expect(textbox(page, "skill.yaml: Before")).toContainText("One row per order");
  await expect(textbox(page, "skill.yaml: After the import")).toContainText("One row per paid order");
  await expectAccessible(page);
  await button(page, "Import 1 skill").click();
  await imported.click();
  await expect(textbox(page, "When to use it")).toHaveValue("Written by a person.");
});
