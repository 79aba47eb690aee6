import { chromium, type Page } from "@playwright/test";
import { askInChat } from "@/e2e/support/chat-page";
import type { Product } from "@/e2e/support/product";
import { findProgram } from "@/e2e/support/programs";
import { time } from "./figures";
import { catalogs, collections, csvFiles, questions, source } from "./inputs";

/** Uses the sources and collections that the API's part made. */
export async function timePages(product: Product): Promise<void> {
  const browser = await chromium.launch({ executablePath: findProgram("chromium") });
  const page = await browser.newPage({ baseURL: product.url });
  await signInAsAdmin(page, product);
  await timeChat(page);
  await time("Page", "audit dashboard", 5, async () => {
    await page.goto("/audit");
    await page.getByRole("main").locator("li time").first().waitFor();
  });
  await timeCatalogs(page);
  await timeSearch(page);
  await timeImports(page);
  await browser.close();
}

async function signInAsAdmin(page: Page, { admin, addUser }: Product): Promise<void> {
  const { url } = await admin.must("POST", `/users/${(await addUser("admin")).email}/link`);
  const { csrfToken } = await (await page.request.get("/api/auth/csrf")).json();
  const form = { csrfToken, token: String(new URL(url).searchParams.get("token")), password: "a long enough password" };
  await page.request.post("/api/auth/callback/link", { form });
}

async function timeChat(page: Page): Promise<void> {
  const suggestion = page.getByRole("main").getByRole("button", { name: /revenue/ });
  const openChat = (): Promise<void> => page.goto("/").then(() => suggestion.first().waitFor());
  const exportButton = page.getByRole("article").getByRole("button", { name: "Export" });
  await time("Page", "first load of the chat", 1, openChat);
  await time("Page", "later load of the chat", 5, openChat);
  for (const [kind, question] of Object.entries(questions)) {
    await time("Page", `load the chat, pick a source, ask a ${kind}`, 5, async () => {
      await openChat();
      await page.getByRole("button", { name: /^Source/ }).click();
      await page.getByRole("menuitemradio", { name: source }).click();
      await askInChat(page, question);
      await exportButton.waitFor();
    });
  }
  await time("Page", "export an answer as csv", 5, async () => {
    await exportButton.click();
    await Promise.all([page.waitForEvent("download"), page.getByRole("menuitem", { name: "CSV" }).first().click()]);
  });
}

async function timeCatalogs(page: Page): Promise<void> {
  for (const [size, name] of Object.entries(catalogs)) {
    await time("Page", `load a source, ${size}`, 3, async () => {
      await page.goto(`/admin/sources/${name}`);
      await page.getByText("public.depot_0").first().waitFor();
    });
    await time("Page", `catalog refresh, ${size}`, 3, () =>
      Promise.all([page.waitForResponse(/\/refresh$/), page.getByRole("button", { name: "Refresh" }).click()]),
    );
  }
}

async function timeSearch(page: Page): Promise<void> {
  for (const [size, name] of Object.entries(collections)) {
    await time("Page", `load a collection, search it, ${size}`, 3, async () => {
      await page.goto(`/documents/${name}`);
      await page.getByText("depots.md").first().waitFor();
      await page.getByRole("searchbox", { name: "Search the passages" }).fill("returns in town 7");
      await page.keyboard.press("Enter");
      await page.getByRole("list", { name: "Passages found" }).waitFor();
    });
  }
}

async function timeImports(page: Page): Promise<void> {
  let files = 0;
  await page.goto("/files");
  await page.getByRole("main").getByRole("table").waitFor();
  for (const [size, buffer] of Object.entries(csvFiles)) {
    await time("Page", `preview and import a CSV file, ${size}`, 3, async () => {
      const name = `rents${++files}.csv`;
      const chooser = page.waitForEvent("filechooser");
      await page.getByRole("button", { name: "Upload a file" }).first().click();
      await (await chooser).setFiles({ name, mimeType: "text/csv", buffer });
      await page.getByRole("button", { name: "Import" }).click();
      await page.getByRole("button", { name, exact: true }).waitFor();
    });
  }
}
