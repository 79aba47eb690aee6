import { expect, expectAccessible, test } from "./support/fixtures";
import { button, chooseChinese, chooseFiles, fileOf } from "./support/page-actions";
import { pdfOf } from "./support/sample-documents";
import { startScriptedService } from "./support/scripted-service";

const guide = (fare: string): Buffer =>
  pdfOf([
    [
      ["Harbour guide", 50, 80, 20],
      ["Published 5 March 2031", 50, 120],
    ],
    [
      ["Crossings", 50, 80, 14],
      ["The first ferry leaves at dawn. Dogs travel free on the upper deck.", 50, 110],
      ["Route", 50, 140],
      ["Fare", 200, 140],
      ["North pier", 50, 155],
      [fare, 200, 155],
    ],
    [],
  ]);

test("an admin makes a collection, uploads, browses, replaces and deletes", async ({ page, signInAs, allow }) => {
  allow.error(/409|422/);
  const name = "港口 guide 100% #1.pdf";
  await signInAs("admin");
  await page.goto("/documents");
  await page.getByRole("button", { name: "New collection" }).click();
  await page.getByLabel("Name").fill("港口-guides");
  await page.getByLabel("Description").fill("Ferries and piers");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("No documents yet")).toBeVisible();

  await chooseFiles(button(page, "Upload"), [fileOf("scan.pdf", pdfOf([[]])), fileOf(name, guide("4.50"))]);
  await expect(page.getByRole("alert").filter({ hasText: "scan.pdf" })).toContainText("seems to be a scan");
  const row = page.getByRole("row", { name: /Harbour guide/ });
  await expect(row).toContainText("2031-03-05");
  await expect(row).toContainText("1 page has no text");
  await expectAccessible(page);

  await chooseFiles(button(page, "Upload"), fileOf(name, guide("5.00")));
  await page.getByRole("button", { name: "Replace", exact: true }).click();
  await expect(page.getByText("Drop PDF")).toBeVisible();
  await row.getByRole("button", { name: "Harbour guide" }).click();
  await expect(page.getByRole("dialog").getByRole("row", { name: "North pier 5.00" })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  const replaced = page.waitForResponse((response) => response.request().method() === "PUT");
  await chooseFiles(button(page, `Replace ${name}`), fileOf("newer.pdf", guide("6.25")));
  await replaced;
  await page.getByRole("searchbox", { name: "Search the passages" }).fill("fares from the north pier");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Passages found" })).toContainText("6.25");

  await page.getByRole("button", { name: `Delete ${name}` }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("No documents yet")).toBeVisible();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("link", { name: "demo-reports" })).toBeVisible();
  await expect(page.getByRole("link", { name: "港口-guides" })).toBeHidden();
});

test("a citation opens its passage, for an asker who sees only what is granted", async ({
  page,
  signInAs,
  product,
  model,
}) => {
  await product.admin.must("PUT", "/documents/harbour/guide.pdf", guide("4.50"));
  await signInAs({ permissions: ["ask"], collections: ["harbour"] });
  model.script("Dogs travel free on the upper deck [1].");
  await page.goto("/");
  await page.getByRole("textbox", { name: "Question" }).fill("Do dogs travel free?");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Open the passage" }).click();
  const dialog = page.getByRole("dialog", { name: "guide.pdf" });
  await expect(dialog.locator("mark")).toHaveText("Dogs travel free on the upper deck.");
  await expect(dialog).toContainText("Crossings · page 2");
  await expectAccessible(page);

  await chooseChinese(page, product.url);
  await page.goto("/documents");
  await expect(page.getByRole("table").getByRole("link")).toHaveText(["harbour"]);
  await page.getByRole("link", { name: "harbour" }).click();
  await expect(page.getByRole("row", { name: /Harbour guide/ })).toContainText("就绪");
  await expect(page.getByRole("button", { name: /上传|删除|替换/ })).toHaveCount(0);
  await product.admin.must("DELETE", "/collections/harbour");
});

test("an admin connects a retriever and tries it", async ({ page, signInAs, product }) => {
  const passages = [{ document: "Wiki", page: 3, text: "<img src=x> Piers close in storms." }];
  const service = await startScriptedService(() => ({ body: { passages } }));
  await signInAs("admin");
  await page.goto("/documents");
  await page.getByRole("button", { name: "New collection" }).click();
  await page.getByLabel("Name").fill("wiki");
  await page.getByLabel("Passages come from").selectOption("A retriever at an HTTP address");
  await page.getByLabel("Address", { exact: true }).fill(service.url);
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("searchbox", { name: "Search the passages" }).fill("storms");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("list", { name: "Passages found" })).toContainText("<img src=x> Piers close in storms.");
  await product.admin.must("DELETE", "/collections/wiki");
  await service.stop();
});
