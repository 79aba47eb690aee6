import { askInChat, starterTables } from "./support/chat-page";
import { expect, expectAccessible, test } from "./support/fixtures";
import { startScriptedService } from "./support/scripted-service";

test("an admin defines an HTTP tool, and an asker uses it with a missing argument", async ({
  page,
  signInAs,
  model,
}) => {
  const service = await startScriptedService(({ headers }) =>
    headers.authorization === "Bearer k-123" ? { body: { inStock: 37 } } : { status: 401 },
  );
  await signInAs("admin");
  await page.goto("/admin/tools");
  await page.getByRole("button", { name: "Add an HTTP tool" }).click();
  await page.getByLabel("Name", { exact: true }).fill("stock_level");
  await page.getByLabel("Description").fill("Stock in a warehouse: WH01 北京仓, WH02 上海仓");
  await page.getByLabel("Address").fill(`${service.url}/stock/{warehouse}`);
  await page.getByRole("button", { name: "Add a parameter" }).click();
  await page.getByLabel("Parameter", { exact: true }).fill("warehouse");
  await page.getByLabel("Pattern").fill("WH\\d{2}");
  await page.getByLabel("Headers").fill("Authorization: Bearer {secret.KEY}");
  await page.getByLabel("Secret KEY").fill("k-123");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();

  await page.getByRole("button", { name: "Edit stock_level" }).click();
  await expect(page.getByLabel("Secret KEY")).toHaveValue("");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expectAccessible(page);

  await signInAs({ permissions: ["ask"], tools: ["stock_level"] });
  await page.goto("/");
  model.script({ tool: "stock_level", input: {} }, "有37件。");
  await page.getByRole("textbox").fill("How much is in stock?");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "WH02 上海仓" }).click();
  await expect(page.getByRole("paragraph").getByText("有37件。")).toBeVisible();
  expect(service.requests).toMatchObject([{ url: "/stock/WH02" }]);

  await signInAs("admin");
  await page.goto("/admin/tools");
  await page.getByRole("button", { name: "Delete stock_level" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByText("stock_level")).toHaveCount(0);
  await service.stop();
});

test("a skill's button calls its tool, and is kept from a role without that tool", async ({
  page,
  signInAs,
  model,
  product,
}) => {
  const service = await startScriptedService(() => ({ body: { ticket: 4711 } }));
  await product.admin.must("PUT", "/tools/open_ticket", {
    description: "Opens a ticket",
    method: "POST",
    url: service.url,
  });
  const files = {
    "SKILL.md": "---\nname: tickets\ndescription: Counts the items, and reports gaps.\n---\nCount the items.",
    "skill.yaml": JSON.stringify({
      source: "starter",
      queries: [{ questions: ["Count the stocked items"], sql: "SELECT count(*) AS items FROM inventory_items" }],
      actions: [{ label: "Report a gap", tool: "open_ticket" }],
    }),
  };
  await product.admin.must("PUT", "/skills/tickets", { files });
  const policy = { permissions: ["ask"], sources: starterTables, skills: ["tickets"] };
  const button = page.getByRole("button", { name: "Report a gap" });

  await signInAs(policy);
  await page.goto("/");
  await expect(await askInChat(page, "Count the stocked items")).toContainText("Verified");
  await expect(button).toHaveCount(0);

  await signInAs({ ...policy, tools: ["open_ticket"] });
  await page.goto("/");
  model.script({ tool: "open_ticket", input: {} }, "Ticket 4711 is open.");
  await askInChat(page, "Count the stocked items");
  await button.click();
  const confirm = page.getByRole("button", { name: /^Confirm/ });
  await expect(confirm).toBeVisible();
  expect(service.requests).toEqual([]);
  await confirm.click();
  await expect(page.getByRole("article").last()).toContainText("4711");
  expect(service.requests).toHaveLength(1);

  await product.admin.must("PATCH", "/skills/tickets", { enabled: false });
  await product.admin.must("DELETE", "/tools/open_ticket");
  await service.stop();
});
