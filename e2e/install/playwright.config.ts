import { defineConfig } from "@playwright/test";
import checkout from "../../playwright.config";

// Run by .ci/installs, against a package that is already built and installed.
export default defineConfig({
  timeout: checkout.timeout,
  expect: checkout.expect,
  use: checkout.use,
  outputDir: "../../test-results/install",
  reporter: "list",
});
