import { test as base, expect, expectAccessible } from "./support/fixtures";
import { startProduct } from "./support/product";
import { type ScriptedHub, startScriptedHub } from "./support/scripted-hub";
import { runSql } from "./support/scripted-model";
import { tinyGguf } from "./support/tiny-gguf";

const test = base.extend<object, { hub: ScriptedHub }>({
  hub: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const hub = await startScriptedHub();
      await use(hub);
      hub.stop();
    },
    { scope: "worker" },
  ],
  product: [
    async ({ hub }, use) => {
      const product = await startProduct({ ASKWARDEN_DEMO: "false", HF_ENDPOINT: hub.url });
      await use(product);
      await product.stop();
    },
    { scope: "worker", timeout: 240_000 },
  ],
});

test("an admin goes from no model to the built-in one, and on to a server with a key", async ({
  page,
  product,
  signInAs,
  hub,
  model,
  allow,
}) => {
  const asker = await product.addUser({ permissions: ["ask"] });
  const askersModel = () => asker.api.must("GET", "/models/active");
  await expect(asker.api.must("GET", "/models")).rejects.toThrow(/403/);
  await signInAs("admin");
  await page.goto("/admin/models");
  await expect(page.getByText("No model is set up yet")).toBeVisible();
  await expectAccessible(page);

  await test.step("the built-in model downloads, after a hub that first refuses", async () => {
    await page.getByRole("button", { name: /^Small/ }).click();
    const card = page.getByRole("group", { name: "qwen2.5-coder" });
    await expect(card).toContainText("it answered 403");

    const call = '{"name": "run_sql", "arguments": {"sql": "SELECT 1"}}';
    let finish = () => {};
    hub.file = Buffer.concat([tinyGguf(["<tool_call>", call, "</tool_call>"]), Buffer.alloc(3e6)]);
    hub.sends.push((rest, response) => {
      response.write(rest.subarray(0, 1e6));
      finish = () => response.end(rest.subarray(1e6));
    });
    await card.getByRole("button", { name: "Try again" }).click();
    await expect(card).toContainText("Downloading: 1 MB of 3 MB");
    finish();
    await card.getByRole("button", { name: "Test" }).click();
    await expect(card.getByRole("status").last()).toHaveText(/^It answered in [\d.]+ s$/, { timeout: 60_000 });
    expect(await askersModel()).toMatchObject({ state: "ready", name: "qwen2.5-coder-1.5b-instruct-q4_k_m" });
  });

  const dialog = page.getByRole("dialog");
  await test.step("a wrong key is named by the test, and a right one is saved", async () => {
    allow.error(/503|422/);
    model.script(({ headers }) =>
      headers.authorization === "Bearer right-key" ? runSql("SELECT 1") : { status: 401 },
    );
    await page.getByRole("button", { name: "Add a model" }).click();
    await dialog.getByLabel("Provider").selectOption("vLLM");
    await dialog.getByLabel("Address", { exact: true }).fill(model.url);
    await dialog.getByLabel("Model name").fill("team-main");
    await dialog.getByLabel("API key").fill("wrong-key");
    await dialog.getByRole("button", { name: "Test" }).click();
    await expect(dialog.getByRole("alert")).toContainText("did not accept the key");

    await dialog.getByLabel("API key").fill("right-key");
    await dialog.getByText("Prices, limits and extra fields").click();
    await dialog.getByLabel("Extra request fields").fill('{"seed": ');
    await expect(dialog.getByRole("button", { name: "Save" })).toBeDisabled();
    await dialog.getByLabel("Extra request fields").fill('{"seed": 7}');
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Save" }).click();
    const card = page.getByRole("group", { name: "team-main" });
    await card.getByRole("button", { name: "Test" }).click();
    await expect(card).toContainText("It answered in");
    expect(model.requests.at(-1)?.body.seed).toBe(7);
  });

  await test.step("a role gets the new model at once", async () => {
    await page.getByLabel(`Model for ${asker.role}`).selectOption("vllm");
    await page.getByLabel("Tokens a day for each user").fill("50000");
    await page.getByRole("button", { name: "Save" }).click();
    await expect.poll(askersModel).toMatchObject({ name: "team-main" });
    const overview = await product.admin.must("GET", "/models");
    expect(overview.routing.dailyTokens).toBe(50_000);
    expect(JSON.stringify(overview) + product.output()).not.toContain("right-key");
  });

  await test.step("the key does not follow a changed address", async () => {
    await page.getByRole("group", { name: "team-main" }).getByRole("button", { name: "Edit" }).click();
    await expect(dialog.getByLabel("API key")).toHaveValue("");
    await dialog.getByLabel("Address", { exact: true }).fill(model.url.replace("/v1", "/v2"));
    await dialog.getByRole("button", { name: "Save" }).click();
    await expect(dialog.getByRole("alert")).toContainText("Enter the key again");
  });
});
