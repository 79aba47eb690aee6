import { askInChat } from "./support/chat-page";
import { expect, expectAccessible, test } from "./support/fixtures";

test.use({ productEnv: { ASKWARDEN_MODEL: "none", ASKWARDEN_MODEL_URL: "", ASKWARDEN_MODEL_KEY: "" } });

test("a question that needs a model says so, and leads an admin to the settings", async ({ page, signInAs }) => {
  await signInAs("admin");
  await page.goto("/");
  const turn = await askInChat(page, "Who buys the most?");
  await expect(turn).toContainText("needs a model");
  await expectAccessible(page);
  await turn.getByRole("link", { name: "Set up a model" }).click();
  await expect(page).toHaveURL("/admin/models");
});
