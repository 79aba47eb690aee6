import type { Page } from "@playwright/test";
import { expect } from "./fixtures";
import { button, textbox } from "./page-actions";

export function openTab(page: Page, name: string): Promise<void> {
  return page.getByRole("tab", { name: new RegExp(`^${name}`) }).click();
}

export function expectSaved(page: Page): Promise<void> {
  return expect(page.getByText("Draft saved")).toBeVisible();
}

export async function publish(page: Page, version: number, note = ""): Promise<void> {
  if (!(await page.getByRole("dialog").isVisible())) await button(page, "Publish").click();
  await textbox(page, "Note").fill(note);
  await button(page, `Publish version ${version}`).click();
  await expect(page.getByText(`Version ${version} is published`)).toBeVisible();
}
