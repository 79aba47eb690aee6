import type { Locator, Page } from "@playwright/test";

export const starterTables = { starter: { tables: { "starter.sales_data": {}, "starter.inventory_items": {} } } };

/** Types a question and sends it. Gives the turn that it becomes. */
export async function askInChat(page: Page, question: string): Promise<Locator> {
  const input = page.getByRole("main").getByRole("textbox").last();
  await input.fill(question);
  await page.getByRole("button", { name: "Ask", exact: true }).click();
  return page.getByRole("article").filter({ hasText: question }).last();
}
