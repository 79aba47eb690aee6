import { expect, expectAccessible, test } from "./support/fixtures";
import { button, textbox } from "./support/page-actions";
import { skillFile } from "./support/skill-file";
import { expectSaved, openTab, publish } from "./support/skill-page";

const editorOf = (name: string) => ({
  permissions: ["ask", "edit-skills"],
  sources: { shop: { tables: { "shop.orders": {} } } },
  skills: [name],
});

const made: string[] = [];
async function makeSkill(product, name: string, files = {}): Promise<void> {
  made.push(name);
  await product.admin.must("PUT", `/skills/${name}`, { files: { "SKILL.md": skillFile(name, "One."), ...files } });
}
test.afterEach(async ({ product }) => {
  for (const name of made.splice(0)) await product.admin.must("PATCH", `/skills/${name}`, { enabled: false });
});

test("the form and the files stay in step, and a malformed file is located", async ({ page, product, signInAs }) => {
  const yaml = "# Ask finance first\ntags: [ money ]\nversion: 1.10 # not 1.1\nauthor: Finance\n";
  await makeSkill(product, "in-step", { "skill.yaml": yaml });
  const { api } = await signInAs(editorOf("in-step"));
  const draftYaml = async () => (await api.must("GET", "/skills/in-step")).draft?.files["skill.yaml"];
  await page.goto("/skills/in-step");
  await openTab(page, "Files");
  await button(page, "skill.yaml").click();

  await test.step("a syntax error is found, and the form keeps away from the file", async () => {
    await textbox(page, "skill.yaml").fill(`${yaml}\trules: []\n`);
    await expect(button(page, "skill.yaml, line 5")).toBeVisible();
    await button(page, "Publish").click();
    await expect(page.getByRole("dialog")).toContainText("This is not valid YAML");
    await expect(button(page, "Publish version 2")).toBeDisabled();
    await button(page, "Cancel").click();
    await openTab(page, "Settings");
    await button(page, "Open the file").click();
  });

  await test.step("the form changes one line, and keeps comments, order and a key that it does not know", async () => {
    const typed = `${yaml.replace("Finance\n", "Sales\n")}owner: { team: 7 }\n`;
    await textbox(page, "skill.yaml").fill(typed);
    await openTab(page, "Settings");
    await expect(textbox(page, "Author")).toHaveValue("Sales");
    await textbox(page, "Your own version label").fill("");
    await textbox(page, "Your own version label").pressSequentially("2.0.1");
    await expect.poll(draftYaml).toBe(typed.replace("1.10", "2.0.1"));
    await expectAccessible(page);
  });

  await test.step("a problem leads to its line", async () => {
    await button(page, "1 problem").click();
    await button(page, "skill.yaml, line 5").click();
    await expect(textbox(page, "skill.yaml")).toBeFocused();
    await page.keyboard.type("# ");
    await expect.poll(draftYaml).toContain("\n# owner");
  });

  await test.step("a removed reference can be had back, and the draft outlives the page", async () => {
    await button(page, "Add a reference").click();
    await textbox(page, "File name").fill("terms");
    await page.keyboard.press("Enter");
    await textbox(page, "references/terms.md").fill("GMV is gross sales.");
    await button(page, "Remove references/terms.md").click();
    await button(page, "Undo").click();
    await expectSaved(page);
    await page.reload();
    await openTab(page, "Files");
    await button(page, "references/terms.md").click();
    await expect(textbox(page, "references/terms.md")).toHaveText("GMV is gross sales.");
  });

  await test.step("discarding goes back to the published version, which served all along", async () => {
    await button(page.getByRole("main"), "More").click();
    await page.getByRole("menuitem", { name: "Discard draft" }).click();
    await button(page, "Discard draft").click();
    await expect(button(page, "Publish")).toBeDisabled();
    await expect(button(page, "references/terms.md")).toHaveCount(0);
    expect(await api.must("GET", "/skills/in-step")).toMatchObject({ version: 1, hasDraft: false });
  });
});

test("two people editing at once lose nothing", async ({ page, product, signInAs }) => {
  await makeSkill(product, "shared");
  await signInAs(editorOf("shared"));
  await page.goto("/skills/shared");
  await expect(textbox(page, "Instructions")).toHaveText("One.");
  await makeSkill(product, "shared", { "SKILL.md": skillFile("shared", "Theirs."), "skill.yaml": "author: Them\n" });
  await textbox(page, "Instructions").fill("Mine.\n");

  await button(page, "Publish").click();
  await expect(page.getByRole("dialog")).toContainText("Version 2 was published while you were editing");
  await button(page.getByRole("dialog"), "Merge").click();
  await expect(page.getByRole("heading", { name: "Two edits collided in SKILL.md" })).toBeVisible();
  await expectAccessible(page);
  await button(page, "Keep both").click();
  await publish(page, 3);
  expect((await product.admin.must("GET", "/skills/shared")).files).toEqual({
    "SKILL.md": skillFile("shared", "Mine.\nTheirs."),
    "skill.yaml": "author: Them\n",
  });
});

test("edits survive a second window and a lost connection", async ({ page, context, product, signInAs, allow }) => {
  allow.error(/409|ERR_INTERNET_DISCONNECTED/);
  await makeSkill(product, "windows");
  const { api } = await signInAs(editorOf("windows"));
  const draft = async () => (await api.must("GET", "/skills/windows")).draft?.files["SKILL.md"];
  await page.goto("/skills/windows");
  await expect(textbox(page, "Instructions")).toHaveText("One.");
  await api.must("PUT", "/skills/windows/draft", { files: { "SKILL.md": skillFile("windows", "Elsewhere.") } });
  await textbox(page, "When to use it").fill("Typed here.");
  await expect.poll(draft).toBe(skillFile("windows", "Elsewhere.", "Typed here."));
  await expect(textbox(page, "Instructions")).toHaveText("Elsewhere.");

  await context.setOffline(true);
  await textbox(page, "When to use it").fill("Typed offline.");
  await expect(page.getByText("Your latest changes are not saved.")).toBeVisible();
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await page.getByRole("main").getByRole("link", { name: "Skills" }).click();
  expect(await asked).toContain("not saved yet");
  await context.setOffline(false);
  await expect.poll(draft).toContain("Typed offline.");
});

test("an admin searches the list, tries a skill as a role, and disables one", async ({ page, product, signInAs }) => {
  await makeSkill(product, "short-lived");
  await signInAs("admin");
  await page.goto("/skills");
  await expect(page.getByRole("link", { name: "consumption" })).toBeVisible();
  await page.getByRole("searchbox", { name: "Search skills" }).fill("畅销");
  await expect(page.getByRole("link", { name: "consumption" })).toHaveCount(0);
  await page.getByRole("link", { name: "shop-sales" }).click();

  const tryPane = page.getByRole("complementary", { name: "Try the draft" });
  await tryPane.getByLabel("Ask as").selectOption("demo-regional-manager");
  await tryPane.getByRole("textbox", { name: /region/ }).fill("North");
  await textbox(tryPane, "Ask a question").fill(
    `What did the shop earn in each region in ${new Date().getFullYear() - 1}?`,
  );
  await page.keyboard.press("Enter");
  await tryPane.getByRole("tab", { name: "Table" }).click();
  await expect(tryPane.getByRole("tabpanel")).toContainText("North");
  await expect(tryPane).not.toContainText("South");
  await expectAccessible(page);

  await page.goto("/skills/short-lived");
  await button(page.getByRole("main"), "More").click();
  await page.getByRole("menuitem", { name: "Disable" }).click();
  await expect(page.getByText("This skill is disabled")).toBeVisible();
  expect(JSON.stringify(await product.admin.must("GET", "/skills?serving=true"))).not.toContain("short-lived");
});

test.describe("in Chinese, dark, on a phone", () => {
  test.use({ locale: "zh-CN", colorScheme: "dark", viewport: { width: 390, height: 800 } });

  test("every tab is accessible and fits the screen", async ({ page, signInAs }) => {
    await signInAs("demo-analyst");
    await page.goto("/skills");
    await page.getByRole("link", { name: "shop-sales" }).click();
    for (const tab of ["概览", "数据表", "查询", "测试", "设置", "文件", "历史"]) {
      await openTab(page, tab);
      await expectAccessible(page);
      expect(await page.getByRole("main").evaluate((main) => main.scrollWidth), tab).toBeLessThanOrEqual(390);
    }
  });
});
