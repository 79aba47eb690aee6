// Each feature through each interface, on small and large inputs, with an instant scripted model: npm run bench
import { cpus, loadavg } from "node:os";
import { chromium } from "@playwright/test";
import buildProduct from "@/e2e/support/build-product";
import { runCommandLine } from "@/e2e/support/command-line";
import { startPostgres } from "@/e2e/support/postgres";
import { startProduct } from "@/e2e/support/product";
import { findProgram } from "@/e2e/support/programs";
import { runSql, startScriptedModel } from "@/e2e/support/scripted-model";

const verified = { question: "What is the total revenue?", source: "starter" };
const novel = { question: "How much revenue came from sales in the north?", source: "starter" };
const lookup = { source: "shop", sql: "SELECT * FROM orders WHERE id = 17" };
const thousand = { source: "shop", sql: "SELECT * FROM orders ORDER BY id LIMIT 1000" };
const figures: Record<string, number> = {};

buildProduct();
console.log(`${cpus().length} cores (${cpus()[0]?.model}), load average ${loadavg()[0]?.toFixed(1)} before starting`);
const postgres = await startPostgres();
const model = await startScriptedModel();
const northTotal = runSql("SELECT sum(amount) FROM sales_data WHERE region = 'North'");
model.script(({ messages }) => (messages.at(-1)?.role === "tool" ? "It is 260.00." : northTotal));

const startedAt = performance.now();
const product = await startProduct(model.env);
figures["First start, with the demo"] = Math.round(performance.now() - startedAt);
const { must } = product.admin;

await timeApi();
await timeCommandLine();
await timePages();
const resident = /^process_resident_memory_bytes\S* (\d+)/m.exec(await must("GET", "/metrics"))?.[1];
await timeLargeInputs();
console.table(Object.entries(figures).map(([feature, ms]) => ({ feature, "median ms": ms })));
console.log(`Resident memory before the large inputs: ${Math.round(Number(resident) / 1e6)} MB`);
await Promise.all([product.stop(), postgres.stop(), model.stop()]);

async function timeApi(): Promise<void> {
  await time("API: verified question", 200, () => answered(verified));
  await time("API: new question", 200, () => answered(novel));
  await time("API: /sql, one row", 200, () => must("POST", "/sql", lookup));
  await time("API: /sql, 1,000 rows", 30, () => must("POST", "/sql", thousand));
  await time("API: 50 new questions at once", 5, () => Promise.all(Array.from({ length: 50 }, () => answered(novel))));
  await time("API: export 1,000 rows as CSV", 10, () => must("POST", "/exports", { ...thousand, format: "csv" }));
  await time("API: export 1,000 rows as XLSX", 10, () => must("POST", "/exports", { ...thousand, format: "xlsx" }));
  await time("API: audit, first page", 20, () => must("GET", "/audit"));
}

async function timeCommandLine(): Promise<void> {
  const run = async (...args: string[]): Promise<void> => {
    const { code, errors } = await runCommandLine(args, {
      ASKWARDEN_URL: product.url,
      ASKWARDEN_DATA_DIR: product.dataDir,
    });
    if (code !== 0) throw new Error(errors);
  };
  await time("Command line: verified question", 5, () => run("ask", "--source", verified.source, verified.question));
  await time("Command line: sql, 1,000 rows", 5, () => run("sql", thousand.source, thousand.sql));
}

async function timePages(): Promise<void> {
  const browser = await chromium.launch({ executablePath: findProgram("chromium") });
  const page = await browser.newPage({ baseURL: product.url });
  const { url } = await must("POST", `/users/${(await product.addUser("admin")).email}/link`);
  const { csrfToken } = await (await page.request.get("/api/auth/csrf")).json();
  const form = { csrfToken, token: String(new URL(url).searchParams.get("token")), password: "a long enough password" };
  await page.request.post("/api/auth/callback/link", { form });
  const suggestion = page
    .getByRole("main")
    .getByRole("button", { name: /revenue/ })
    .first();
  const openChat = (): Promise<void> => page.goto("/").then(() => suggestion.waitFor());
  await time("Page: first load of the chat", 1, openChat);
  await time("Page: later load of the chat", 5, openChat);
  await time("Page: load the chat, ask a verified question", 5, async () => {
    await openChat();
    await suggestion.click();
    await page.getByText("Verified", { exact: true }).waitFor();
  });
  await time("Page: audit dashboard", 5, () =>
    page.goto("/audit").then(() => page.getByRole("main").locator("li time").first().waitFor()),
  );
  await browser.close();
}

async function timeLargeInputs(): Promise<void> {
  for (const tables of [100, 5000]) {
    const name = `wide${tables}`;
    const url = await postgres.create(name);
    for (let from = 0; from < tables; from += 100) {
      const script = Array.from(
        { length: 100 },
        (_, n) => `CREATE TABLE depot_${from + n} (id int, town text, opened date);`,
      );
      await postgres.query(name, script.join(""));
    }
    await must("PUT", `/sources/${name}`, { url });
    await time(`API: catalog refresh, ${tables} tables`, 3, () => must("POST", `/sources/${name}/refresh`));
    await time(`API: table search, ${tables} more tables`, 20, () =>
      must("POST", "/search", { query: "depot towns", kind: "tables" }),
    );
    await time(`API: /sql, one row, ${tables} tables`, 50, () =>
      must("POST", "/sql", { source: name, sql: "SELECT count(*) FROM depot_7" }),
    );
  }
  for (const rows of [100, 100_000]) {
    const lines = Array.from(
      { length: rows },
      (_, n) => `${n},Town ${n % 50},${(n % 997) / 4},2026-03-${10 + (n % 19)}`,
    );
    const bytes = Buffer.from(`id,town,amount,day\n${lines.join("\n")}`);
    await time(`API: import ${rows} CSV rows`, 3, () => must("PUT", "/files/rents.csv", bytes));
  }
}

async function answered(body: object): Promise<void> {
  const { status, text } = await must("POST", "/ask", body);
  if (status !== "answered") throw new Error(text);
}

async function time(feature: string, runs: number, work: () => Promise<unknown>): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  figures[feature] = Number(times.sort((a, b) => a - b)[runs >> 1]?.toFixed(1));
}
