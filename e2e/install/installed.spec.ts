import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { askInChat } from "../support/chat-page";
import { test as base, expect, testPassword } from "../support/fixtures";
import { startProduct } from "../support/product";
import { pdfOf } from "../support/sample-documents";
import { runSql } from "../support/scripted-model";
import { choosePassword } from "../support/sign-in-forms";

const project = process.env.INSTALLED_IN;
if (!project) throw new Error("Set INSTALLED_IN to a folder in which the package is installed.");

const vatTool = `import { defineTool, z } from "askwarden";
export default defineTool({
  name: "vat",
  description: "The VAT on a net amount.",
  schema: z.object({ net: z.number() }),
  run: ({ net }) => (net * 0.19).toFixed(2),
});`;

const styleSkill = `import { defineSkill } from "askwarden";
export default defineSkill({ name: "house-style", description: "How we word answers", instructions: "Be brief." });`;

const mistakes = `import { defineSkill, defineTool, z } from "askwarden";
// @ts-expect-error
defineSkill({ name: "no-instructions", description: "" });
// @ts-expect-error
defineTool({ name: "typo", description: "", schema: z.object({ net: z.number() }), run: (input) => input.gross });`;

const run = (command: string, args: string[], env = {}) =>
  promisify(execFile)(command, args, { cwd: project, env: { ...process.env, ...env } });

const test = base.extend({
  product: [
    async ({ model }, use) => {
      mkdirSync(join(project, "tools"), { recursive: true });
      writeFileSync(join(project, "tools/vat.mts"), vatTool);
      writeFileSync(join(project, "style.mts"), styleSkill);
      const product = await startProduct({ ...model.env, ASKWARDEN_TOOLS_DIR: "tools" }, project);
      await use(product);
      await product.stop();
      // Node warns when Playwright forces colours and the environment forbids them.
      expect(product.output().replace(/.*(NO_COLOR|trace-warnings).*/g, "")).not.toMatch(/warning|error/i);
    },
    { scope: "worker", timeout: 240_000 },
  ],
});

test("the first admin signs in to a styled page, and asks a verified question and a new one", async ({
  page,
  product,
  model,
}) => {
  await page.goto(String(product.output().match(/http\S+\/setup\S+/)));
  await page.getByLabel("Email").fill("owner@example.com");
  await choosePassword(page, testPassword);
  await expect(page.getByRole("button", { name: "Create admin" })).toHaveCSS("align-items", "center");
  await page.getByRole("button", { name: "Create admin" }).click();
  await expect(page).toHaveURL("/admin/start");

  await page.goto("/");
  await expect(page.getByRole("region", { name: "Suggested questions" }).getByRole("button").first()).toBeVisible();
  const verified = await askInChat(page, "What is the total revenue?");
  await expect(verified.getByRole("definition")).toHaveText("730.50");
  await expect(verified.getByText("Verified", { exact: true })).toBeVisible();

  model.script(
    runSql("SELECT region, sum(amount) AS revenue FROM sales_data GROUP BY 1", "starter"),
    "North leads with 260.00.",
  );
  const turn = await askInChat(page, "Split our takings up by region");
  await expect(turn.getByText("North leads with 260.00.")).toBeVisible();
  await expect(turn.locator(".recharts-bar-rectangle")).toHaveCount(4);
});

test("an uploaded document is found, and an uploaded CSV file is queried", async ({ product: { admin } }) => {
  await admin.must("PUT", "/documents/notes/parking.pdf", pdfOf([[["Bicycles park behind the canteen.", 50, 100]]]));
  const { hits } = await admin.must("POST", "/search", { query: "bicycles canteen", kind: "passages", limit: 1 });
  expect(hits).toMatchObject([{ document: "parking.pdf", page: 1 }]);

  const { tables } = await admin.must("PUT", "/files/visits.csv", Buffer.from("town,visits\nAlba,3\nBrno,4\n"));
  const [{ source, schema, table }] = tables;
  const { rows } = await admin.must("POST", "/sql", { source, sql: `SELECT sum(visits) FROM ${schema}.${table}` });
  expect(rows).toEqual([["7"]]);
});

test("the API describes itself", async ({ product }) => {
  expect((await product.admin.must("GET", "/openapi.json")).paths).toHaveProperty(["/ask", "post"]);
});

test("the project's own tool and skill load, and are typed", async ({ product }) => {
  expect(JSON.stringify(await product.admin.must("GET", "/tools"))).toContain("The VAT on a net amount.");
  const env = { ASKWARDEN_URL: product.url, ASKWARDEN_TOKEN: product.admin.token };
  const pushed = await run("npx", ["--no", "askwarden", "skills", "push", "style.mts"], env);
  expect(pushed.stderr).not.toMatch(/warning/i);
  expect(JSON.stringify(await product.admin.must("GET", "/skills/house-style"))).toContain("Be brief.");

  const names = 'console.log(Object.keys(await import("askwarden")).join())';
  expect((await run("node", ["--input-type=module", "--eval", names])).stdout).toBe("defineSkill,defineTool,z\n");

  writeFileSync(join(project, "mistakes.mts"), mistakes);
  const compiler = join(import.meta.dirname, "../../node_modules/typescript/bin/tsc");
  const files = ["tools/vat.mts", "style.mts", "mistakes.mts"];
  const checked = await run("node", [compiler, "--noEmit", "--strict", "--module", "nodenext", ...files]).catch(
    (failure) => failure,
  );
  expect(checked).toEqual({ stdout: "", stderr: "" });
});
