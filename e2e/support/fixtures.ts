import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { type Product, startProduct, type TestUser } from "./product";
import { type ScriptedModel, startScriptedModel } from "./scripted-model";

export { expect };

export const testPassword = "correct horse battery";

type TestFixtures = {
  /** Signs the page in as a new user. `role` is a role's name, or a policy to save as a new one. */
  signInAs: (role: string | object, attributes?: object) => Promise<TestUser>;
  /** Excuses what a test provokes on purpose. The browser logs every 4xx reply as an error: `allow.error(/409/)`. */
  allow: { error(pattern: RegExp): void; origin(url: string): void };
};

type WorkerFixtures = {
  /** `test.use({ productEnv })` gives a spec file a server of its own. */
  productEnv: Record<string, string>;
  model: ScriptedModel;
  product: Product;
};

export const test = base.extend<TestFixtures, WorkerFixtures>({
  productEnv: [{}, { scope: "worker", option: true }],
  model: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const model = await startScriptedModel();
      await use(model);
      await model.stop();
    },
    { scope: "worker" },
  ],
  product: [
    async ({ model, productEnv }, use) => {
      const product = await startProduct({ ...model.env, ...productEnv });
      await use(product);
      await product.stop();
    },
    { scope: "worker", timeout: 240_000 },
  ],
  baseURL: ({ product }, use) => use(product.url),
  signInAs: ({ page, product }, use) =>
    use(async (role, attributes) => {
      const user = await product.addUser(role, attributes);
      await signIn(page, product, user.email);
      return user;
    }),
  allow: [
    async ({ context, product }, use) => {
      const excused: RegExp[] = [];
      const origins = new Set([product.url]);
      const errors: string[] = [];
      const requested = new Set<string>();
      context.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
      });
      context.on("weberror", (event) => errors.push(String(event.error())));
      context.on("request", (request) => /^https?:/.test(request.url()) && requested.add(request.url()));
      await use({ error: (pattern) => excused.push(pattern), origin: (url) => origins.add(new URL(url).origin) });
      const unexcused = errors.filter((error) => !excused.some((pattern) => pattern.test(error)));
      const elsewhere = [...requested].filter((url) => !origins.has(new URL(url).origin));
      expect.soft(unexcused, "errors in the browser's console").toEqual([]);
      expect.soft(elsewhere, "requests to another host").toEqual([]);
    },
    { auto: true },
  ],
});

/** Signs the page in as a user of any server. */
export async function signIn(page: Page, product: Product, email: string): Promise<void> {
  const { url } = await product.admin.must("POST", `/users/${email}/link`);
  const { csrfToken } = await (await page.request.get("/api/auth/csrf")).json();
  const form = { csrfToken, token: String(new URL(url).searchParams.get("token")), password: testPassword };
  const reply = await page.request.post("/api/auth/callback/link", { form, maxRedirects: 0 });
  expect(reply.headers().location, "where signing in led").not.toContain("error");
}

/** Fails on any serious or critical finding of axe in the page as it stands. */
export async function expectAccessible(page: Page): Promise<void> {
  // Contrast cannot be judged halfway through a fade.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every((animation) => animation.playState !== "running" || animation.effect?.getTiming().iterations === Infinity),
  );
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
  expect(serious, "serious accessibility findings").toEqual([]);
}
