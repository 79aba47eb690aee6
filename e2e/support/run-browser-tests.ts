// The last step of `npm test`: runs the Playwright specs, then names all that this machine could not run.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import type { JSONReport, JSONReportSuite } from "@playwright/test/reporter";
import type { JsonTestResults } from "vitest/reporters";
import { findProgram, installLine, missingPrograms } from "./programs";

const root = new URL("../../", import.meta.url);
const reports = {
  vitest: new URL("test-results/vitest.json", root),
  playwright: new URL("test-results/playwright.json", root),
};

rmSync(reports.playwright, { force: true });
const hasBrowser =
  findProgram("chromium") !== undefined ||
  existsSync(chromium.executablePath()) ||
  playwright(["install", "chromium"], 10 * 60_000);
const passed = !hasBrowser || playwright(["test"]);

const skipped = [
  ...skippedByVitest(),
  ...(hasBrowser
    ? skippedByPlaywright()
    : [`the browser tests, e2e/*.spec.ts (needs chromium: ${installLine("chromium")})`]),
];
const missing = missingPrograms().filter(({ name }) => name !== "chromium" || !hasBrowser);
list("Skipped:", skipped);
list(
  "Not installed:",
  missing.map(({ name, install }) => `${name}: ${install}`),
);

const incomplete = process.env.CI === "true" && skipped.length + missing.length > 0;
if (incomplete) console.error("\nWith CI=true nothing may be skipped.");
if (!passed || incomplete) process.exitCode = 1;

function playwright(args: string[], timeout?: number): boolean {
  const cli = createRequire(import.meta.url).resolve("@playwright/test/cli");
  const options = { cwd: fileURLToPath(root), stdio: "inherit", timeout } as const;
  return spawnSync(process.execPath, [cli, ...args], options).status === 0;
}

function skippedByVitest(): string[] {
  if (!existsSync(reports.vitest)) return ["the unit and integration tests (they left no report)"];
  const { testResults }: JsonTestResults = JSON.parse(readFileSync(reports.vitest, "utf8"));
  return testResults
    .flatMap((file) => file.assertionResults)
    .filter(({ status }) => status !== "passed" && status !== "failed")
    .map((test) => test.fullName);
}

function skippedByPlaywright(): string[] {
  if (!existsSync(reports.playwright)) return ["the browser tests (they left no report)"];
  const { suites }: JSONReport = JSON.parse(readFileSync(reports.playwright, "utf8"));
  return suites.flatMap(skippedIn);
}

function skippedIn({ specs, suites = [] }: JSONReportSuite): string[] {
  const here = specs.flatMap(({ file, title, tests }) =>
    tests
      .filter(({ status }) => status === "skipped")
      .map(({ annotations }) => `${file}: ${title} (${annotations[0]?.description ?? "no reason given"})`),
  );
  return [...here, ...suites.flatMap(skippedIn)];
}

function list(heading: string, lines: string[]): void {
  if (lines.length > 0) console.log(["", heading, ...lines.map((line) => `  - ${line}`)].join("\n"));
}
