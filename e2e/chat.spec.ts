import { askInChat, starterTables } from "./support/chat-page";
import { expect, expectAccessible, test } from "./support/fixtures";
import { chooseChinese, download } from "./support/page-actions";
import { runSql } from "./support/scripted-model";

const asker = { permissions: ["ask"], sources: starterTables, skills: ["*"] };
const analyst = { ...asker, permissions: ["ask", "sql", "export"] };
const byRegion = runSql("SELECT region, sum(amount) AS revenue FROM sales_data GROUP BY 1 ORDER BY 1", "starter");
const question = "Split our takings up by region";

test("a suggested question is answered with no model, labelled, with its source and receipt", async ({
  page,
  signInAs,
  model,
}) => {
  model.script();
  const { role } = await signInAs(asker);
  await page.goto("/");
  const suggestion = page.getByRole("region", { name: "Suggested questions" }).getByRole("button").first();
  await expect(suggestion).toBeVisible();
  await expectAccessible(page);
  await suggestion.click();
  await expect(page.getByRole("article").getByText("Verified", { exact: true })).toBeVisible();

  await page.getByRole("link", { name: "New conversation" }).click();
  await expect(suggestion).toBeVisible();
  const turn = await askInChat(page, "What is the total revenue?");
  await expect(turn.getByRole("definition")).toHaveText("730.50");
  await expect(turn.getByTitle("Source")).toHaveText("starter");
  await expect(turn.getByRole("button", { name: "Export" })).toHaveCount(0);
  await turn.getByRole("button", { name: "Receipt" }).click();
  await expect(page.getByRole("dialog")).toContainText(
    new RegExp(`sales-analytics v1.*None was called.*starter.sales_data.*${role}`),
  );
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await page.getByRole("region", { name: "Ask next" }).getByRole("button").last().click();
  await expect(page.getByText("Verified", { exact: true })).toHaveCount(2);
  expect(model.requests).toEqual([]);
});

test("a verified answer's parameter is changed in place, and a skill's button asks its question", async ({
  page,
  signInAs,
  model,
}) => {
  model.script();
  await signInAs("demo-analyst");
  await page.goto("/");
  const turn = await askInChat(page, "How many orders are returned?");
  await expect(turn.getByRole("button", { name: "Update" })).toBeDisabled();
  await expectAccessible(page);
  await turn.getByLabel("status").fill("cancelled");
  await page.keyboard.press("Enter");
  const latest = page.getByRole("article").last();
  await expect(latest).toContainText(/How many orders are cancelled\?.*Verified/);
  await expect(turn.getByLabel("status")).toHaveValue("returned");
  await latest.getByRole("tab", { name: "SQL" }).click();
  await latest.getByRole("button", { name: "Edit and rerun" }).click();
  await latest.getByRole("button", { name: "Run", exact: true }).click();
  await expect(latest.getByText("Verified", { exact: true })).toBeHidden();

  await askInChat(page, "What is the stock in each warehouse worth?");
  await latest.getByRole("button", { name: "Reorder list" }).click();
  await expect(latest).toContainText(/Which products need reordering\?.*Verified/s);
  await expect(page.getByRole("button", { name: "Reorder list" })).toHaveCount(0);
  expect(model.requests).toEqual([]);
});

test("a refusal leads in Chinese on a Chinese page, and CSV suits the browser's Excel", async ({
  page,
  signInAs,
  allow,
}) => {
  await signInAs({ ...analyst, questionsPerMinute: 1 });
  await page.addInitScript(() => Object.defineProperty(navigator, "language", { value: "de-DE" }));
  await page.goto("/");
  const turn = await askInChat(page, "What is the total revenue?");
  await expect(turn).toContainText("Verified");
  await turn.getByRole("button", { name: "Export" }).click();
  const file = await download(page.getByRole("menuitem", { name: "CSV for Excel" }));
  expect(file.toString()).toContain("\r\n730,50\r\n");

  allow.error(/429/);
  await chooseChinese(page, page.url());
  await page.reload();
  await page.getByRole("article").locator("section").getByRole("button").last().click();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(/操作过于频繁.*a minute/);
});

test("a result is a chart that can be changed, a sortable table, SQL to edit, and a file", async ({
  page,
  signInAs,
  model,
  allow,
  product,
}) => {
  model.script(byRegion, "North leads with 260.00.");
  const { email } = await signInAs(analyst);
  await page.goto("/");
  const turn = await askInChat(page, question);
  await expect(turn.getByText("North leads with 260.00.")).toBeVisible();
  await expect(turn.locator(".recharts-bar-rectangle")).toHaveCount(4);
  await expectAccessible(page);
  await turn.getByRole("button", { name: "Chart type: Bar" }).click();
  await page.getByRole("menuitemradio", { name: "Pie" }).click();
  await expect(turn.locator(".recharts-pie-sector")).toHaveCount(4);

  await turn.getByRole("tab", { name: "Table" }).click();
  await turn.getByRole("button", { name: "revenue", exact: true }).click();
  await expect(turn.locator("td:last-child")).toHaveText(["120.00", "150.50", "200.00", "260.00"]);
  await expectAccessible(page);

  const exportCsv = async () => {
    await turn.getByRole("button", { name: "Export" }).click();
    return (await download(page.getByRole("menuitem", { name: "CSV" }))).toString();
  };
  expect(await exportCsv()).toBe(
    "\ufeffregion,revenue\r\nEast,120.00\r\nNorth,260.00\r\nSouth,150.50\r\nWest,200.00\r\n",
  );

  allow.error(/403/);
  await turn.getByRole("tab", { name: "SQL" }).click();
  await turn.getByRole("button", { name: "Edit and rerun" }).click();
  await turn.getByRole("textbox", { name: "SQL" }).fill("DELETE FROM sales_data");
  await turn.getByRole("button", { name: "Run", exact: true }).click();
  await expect(turn.getByRole("alert")).toContainText("SELECT");
  await expectAccessible(page);
  await turn.getByRole("textbox", { name: "SQL" }).fill("SELECT 9007199254740993 AS big, '=1+1' AS note");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(turn.getByRole("definition")).toHaveText(["9,007,199,254,740,993", "=1+1"]);
  expect(await exportCsv()).toContain("9007199254740993,'=1+1");
  expect((await product.admin.must("GET", `/audit?kind=export&user=${email}`)).events).toHaveLength(2);

  await turn.getByRole("tab", { name: "SQL" }).click();
  await turn.getByRole("button", { name: "Edit and rerun" }).click();
  await turn.getByRole("textbox", { name: "SQL" }).fill("SELECT id FROM sales_data WHERE region = NULL");
  await turn.getByRole("button", { name: "Run", exact: true }).click();
  await expect(turn.getByRole("alert")).toContainText("The checker found a mistake");
  await turn.getByRole("button", { name: "Restore" }).click();
  await expect(turn.locator(".recharts-bar-rectangle")).toHaveCount(4);
});

test("an answer from a document quotes it, and opens the passage", async ({ page, signInAs, model, product }) => {
  const rule = "Bicycles may be parked in the yard for 3 days.";
  await product.admin.must(
    "PUT",
    "/documents/yard-rules/parking.md",
    Buffer.from(`# Parking\n\n${rule} The gate shuts at dusk.`),
  );
  model.script(`${rule} [1]`);
  await signInAs({ permissions: ["ask"], collections: ["yard-rules"] });
  await page.goto("/");
  const turn = await askInChat(page, "How long may bicycles be parked in the yard?");
  await expect(turn.getByRole("list", { name: "Citations" })).toContainText(/parking.md.*yard-rules.*3 days/s);
  await expectAccessible(page);
  await turn.getByRole("button", { name: "Open the passage" }).click();
  await expect(page.getByRole("dialog")).toContainText("The gate shuts at dusk.");
  await product.admin.must("DELETE", "/collections/yard-rules");
});

test("the table shows before the prose, and a reload or a dropped connection picks the answer up", async ({
  page,
  signInAs,
  model,
  allow,
}) => {
  let finish = (_text: string) => {};
  const prose = new Promise<string>((resolve) => {
    finish = resolve;
  });
  model.script(byRegion, () => prose);
  await signInAs(asker);
  await page.goto("/");
  const turn = await askInChat(page, question);
  await expect(turn.getByRole("figure")).toBeVisible();
  await expect(turn.getByText("Checking and running a query")).toBeVisible();

  allow.error(/ERR_CONNECTION_RESET/);
  await page.route("**/events", (route) => route.abort("connectionreset"));
  await page.reload();
  await expect(turn.getByText("Reconnecting…")).toBeVisible();
  await page.unroute("**/events");
  await expect(turn.getByRole("figure")).toBeVisible();
  finish("North leads with 260.00.");
  await expect(turn.getByText("North leads with 260.00.")).toBeVisible();
  await expect(turn.getByText("Checking and running a query")).toBeHidden();
  expect(model.requests).toHaveLength(2);
});

test("Stop ends the model's call; the question can be asked again, copied and rated", async ({
  page,
  context,
  signInAs,
  model,
}) => {
  model.script({ hang: true });
  const { api } = await signInAs(asker);
  await page.goto("/");
  const turn = await askInChat(page, question);
  await model.received();
  await page.getByRole("button", { name: "Stop" }).click();
  await model.requests[0]?.closed;

  model.script(byRegion, "North leads with 260.00.");
  await turn.getByRole("button", { name: "Ask again" }).click();
  await expect(turn.getByText("North leads with 260.00.")).toBeVisible();
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await turn.getByRole("button", { name: "Copy the answer" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("North leads");

  await turn.getByRole("button", { name: "Bad answer" }).click();
  await page.getByLabel("Reason").selectOption("incomplete");
  await page.getByLabel("Details").fill("No dates");
  await page.getByRole("button", { name: "Send feedback" }).click();
  await expect(turn.getByRole("button", { name: "Bad answer" })).toHaveAttribute("aria-pressed", "true");
  const { runs } = await api.must("GET", `/conversations/${new URL(page.url()).searchParams.get("c")}`);
  expect(runs).toMatchObject([
    { status: "cancelled" },
    { feedback: { rating: "down", reason: "incomplete", comment: "No dates" } },
  ]);
});

test("the agent's question offers choices, and SQL waits for confirmation where the role says so", async ({
  page,
  signInAs,
  model,
}) => {
  model.script({ tool: "ask_user", input: { question: "Split by what?", choices: ["By region", "By product"] } });
  await signInAs({ ...asker, confirmSql: true });
  await page.goto("/");
  await askInChat(page, "Split our takings up");
  await expect(page.getByRole("article").getByText("Split by what?")).toBeVisible();
  model.script(byRegion, "North leads with 260.00.");
  await page.getByRole("button", { name: "By region", exact: true }).click();
  const turn = page.getByRole("article").last();
  await expect(turn.locator("pre")).toContainText("FROM sales_data");
  await expect(turn.getByRole("figure")).toHaveCount(0);
  await expectAccessible(page);
  await page.reload();
  await turn.getByRole("button", { name: "Confirm and run" }).click();
  await expect(page.getByRole("textbox", { name: "Question" })).toBeFocused();
  await expect(turn.getByText("North leads with 260.00.")).toBeVisible();
  await expect(turn.getByRole("figure")).toBeVisible();
});

test("the composer waits for an input method, completes skills, and sends what was picked", async ({
  page,
  signInAs,
  model,
  allow,
}) => {
  model.script(byRegion, "North leads with 260.00.");
  await signInAs({ ...asker, questionsPerMinute: 1 });
  await page.goto("/");
  await page.getByRole("button", { name: /^Source/ }).click();
  await page.getByRole("menuitemradio", { name: "starter" }).click();
  await page.getByRole("button", { name: /^Mode/ }).click();
  await page.getByRole("menuitemradio", { name: "Single query" }).click();

  const input = page.getByRole("textbox", { name: "Question" });
  await input.fill("销售");
  await input.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await input.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await expect(input).toHaveValue("销售");
  await expect(page.getByRole("article")).toHaveCount(0);

  await input.fill("/sales-a");
  await expect(page.getByRole("option")).toHaveCount(1);
  await expectAccessible(page);
  await input.press("Enter");
  await input.pressSequentially("by region");
  const [request] = await Promise.all([page.waitForRequest("**/ask"), input.press("Enter")]);
  expect(request.postDataJSON()).toEqual({
    question: "/sales-analytics by region",
    source: "starter",
    mode: "chain",
    timeZone: "UTC",
  });
  await expect(page.getByRole("button", { name: "Receipt" })).toBeVisible();

  allow.error(/429/);
  await askInChat(page, "One too many");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("a minute");
  await expect(input).toHaveValue("One too many");
});

test("conversations are searched, renamed and deleted, and withheld when the role loses their table", async ({
  page,
  signInAs,
  model,
  product,
  allow,
}) => {
  const { api, role } = await signInAs(asker);
  model.script(byRegion, "North leads with 260.00.");
  await api.must("POST", "/ask", { question });
  await api.must("POST", "/ask", { question: "Where is the Laptop stored?" });
  await page.goto("/");
  const list = page.getByRole("navigation", { name: "Conversations" });
  await expect(list.getByRole("link")).toHaveCount(2);
  await list.getByRole("searchbox").fill("north leads");
  await expect(list.getByRole("link")).toHaveText([question]);
  await list.getByRole("link").click();
  await expect(page.getByRole("article")).toContainText("260.00");

  await list.getByRole("button", { name: `Options for ${question}` }).click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.getByLabel("Title").fill("<b>Regions</b>");
  await page.keyboard.press("Enter");
  await expect(list.getByRole("link")).toHaveText(["<b>Regions</b>"]);
  await expect(list.getByRole("button", { name: "Options for <b>Regions</b>" })).toBeFocused();

  await product.admin.must("PUT", `/roles/${role}`, {
    ...asker,
    sources: { starter: { tables: { "starter.inventory_items": {} } } },
  });
  await page.reload();
  await expect(page.getByRole("article")).toContainText("This turn is withheld");
  await expect(list.getByRole("link")).toHaveText(["Where is the Laptop stored?", "Withheld conversation"]);
  await expect(page.locator("body")).not.toContainText(/260\.00|takings/);

  const address = page.url();
  await list.getByRole("button", { name: "Options for Withheld conversation" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(list.getByRole("link")).toHaveCount(1);
  allow.error(/404/);
  await page.goto(address);
  await expect(page.getByText("There is nothing here")).toBeVisible();
});

test("a long result draws only the rows in view, states its cap, and keeps text as text", async ({
  page,
  signInAs,
  model,
}) => {
  const sql =
    "SELECT n, '<img src=x>' AS note, NULL AS nothing, region FROM sales_data, generate_series(1, 3000) AS n ORDER BY n";
  model.script(runSql(sql, "starter"), "The list starts with <i>North</i> ![chart](/chart.png)");
  await signInAs({ ...asker, maxRows: 10_000 });
  await page.goto("/");
  const turn = await askInChat(page, "List <u>everything</u>");
  await expect(turn).toContainText("The first row");
  await expect(turn).toContainText("First 10,000 rows only");
  await expect(turn.locator("img, i, u")).toHaveCount(0);
  await turn.getByRole("region", { name: "Result" }).press("End");
  await expect(turn.locator("[aria-rowindex='10001']")).toContainText("2000<img src=x>NULL");
  await expect(turn.getByRole("columnheader", { name: "note" })).toBeInViewport();
  expect(await turn.getByRole("row").count()).toBeLessThan(50);
});

test("on a phone, in Chinese and dark, the drawer and the chat work and nothing overflows", async ({
  page,
  signInAs,
}) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await signInAs(asker);
  await page.goto("/");
  await page.getByRole("button", { name: "Open navigation" }).click();
  for (const choice of ["Dark", "简体中文"]) {
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /@example\.com/ })
      .click();
    await page.getByRole("menuitemradio", { name: choice }).click();
  }
  await page.getByRole("dialog").getByRole("link", { name: "新对话" }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.reload();
  await expect(page.locator("html")).toHaveClass(/dark/);
  await page.getByRole("region", { name: "推荐问题" }).getByRole("button").first().click();
  await expect(page.getByRole("article").getByText("已验证", { exact: true })).toBeVisible();
  await expectAccessible(page);
  const overflow = await page.getByRole("article").evaluate((turn) => turn.scrollWidth - turn.clientWidth);
  expect(overflow).toBe(0);
});
