import { readFile } from "node:fs/promises";
import type { FileChooser, Locator, Page } from "@playwright/test";
import { localeCookie } from "@/app/_i18n/locales";

export function button(scope: Page | Locator, name: string): Locator {
  return scope.getByRole("button", { name, exact: true });
}

export function textbox(scope: Page | Locator, name: string): Locator {
  return scope.getByRole("textbox", { name, exact: true });
}

export function fileOf(name: string, content: string | Buffer) {
  return { name, mimeType: "", buffer: Buffer.from(content) };
}

/** Presses a button that opens the file picker, and picks these. */
export async function chooseFiles(opener: Locator, files: Parameters<FileChooser["setFiles"]>[0]): Promise<void> {
  const [chooser] = await Promise.all([opener.page().waitForEvent("filechooser"), opener.click()]);
  await chooser.setFiles(files);
}

/** Presses a control that saves a file, and gives the file's bytes. */
export async function download(control: Locator): Promise<Buffer> {
  const [file] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return readFile(await file.path());
}

/** It holds from the next page that is loaded. */
export function chooseChinese(page: Page, url: string): Promise<void> {
  return page.context().addCookies([{ name: localeCookie, value: "zh", url }]);
}
