import { defineConfig } from "@playwright/test";
import { findProgram } from "./e2e/support/programs";

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  testIgnore: "e2e/install/**",
  globalSetup: "./e2e/support/build-product.ts",
  // Each worker has a server of its own, which its specs share.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  // A spec that passes only on its second try is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  outputDir: "test-results/browser",
  reporter: [["list"], ["json", { outputFile: "test-results/playwright.json" }]],
  use: {
    locale: "en-US",
    timezoneId: "UTC",
    viewport: { width: 1280, height: 800 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findProgram("chromium"),
      // No name but the loopback's resolves, so neither the browser nor a page can reach another host.
      args: [
        "--disable-background-networking",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      ],
    },
  },
});
