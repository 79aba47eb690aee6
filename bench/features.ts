// Each feature through each interface, on small and large inputs, with an instant scripted model: npm run bench
// `npm run bench -- 0.1` makes a tenth of the runs.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import buildProduct from "@/e2e/support/build-product";
import { startPostgres } from "@/e2e/support/postgres";
import { type Product, startProduct } from "@/e2e/support/product";
import { runSql, startScriptedModel } from "@/e2e/support/scripted-model";
import { timeCatalogs, timeDocuments, timeImports, timeLog, timeQueries, timeQuestions } from "./features/api";
import { timeCommandLine } from "./features/command-line";
import { figures, note } from "./features/figures";
import { timePages } from "./features/pages";

buildProduct();
console.log(`${cpus().length} cores (${cpus()[0]?.model}), load average ${loadavg()[0]?.toFixed(1)} before starting`);
const scratch = mkdtempSync(join(tmpdir(), "askwarden-bench-"));
const postgres = await startPostgres();
const model = await startScriptedModel();
const northTotal = runSql("SELECT sum(amount) FROM sales_data WHERE region = 'North'");
model.script(({ messages }) => (messages.at(-1)?.role === "tool" ? "It is 260.00." : northTotal));

let product = await start("first start, with the demo");
await noteMemory("after the first start");
await timeLog(product, "a new log");
await timeQuestions(product);
await timeQueries(product);
await timeLog(product, "after those questions");
await noteMemory("after questions and queries");
await product.stop();

product = await start("later start");
await timeCatalogs(product, postgres);
await timeImports(product);
await timeDocuments(product);
await timeCommandLine(product, scratch);
await timePages(product);
await noteMemory("after the large inputs and the pages");

console.table(figures);
await Promise.all([product.stop(), postgres.stop(), model.stop()]);
rmSync(scratch, { recursive: true });

async function start(feature: string): Promise<Product> {
  const startedAt = performance.now();
  const started = await startProduct({ ...model.env, ASKWARDEN_DATA_DIR: join(scratch, "data") });
  note("Server", feature, [performance.now() - startedAt]);
  return started;
}

async function noteMemory(when: string): Promise<void> {
  const bytes = /^process_resident_memory_bytes\S* (\d+)/m.exec(await product.admin.must("GET", "/metrics"))?.[1];
  console.log(`Resident memory ${when}: ${Math.round(Number(bytes) / 1e6)} MB`);
}
