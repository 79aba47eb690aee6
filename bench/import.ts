// A large CSV file into a PostgreSQL server, against psql's \copy of the same file: npx tsx bench/import.ts [ROWS]

import { execFile } from "node:child_process";
import { createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import buildProduct from "@/e2e/support/build-product";
import { startPostgres } from "@/e2e/support/postgres";
import { startProduct } from "@/e2e/support/product";
import { median, rounded, timed } from "./timing";

const run = promisify(execFile);
const rows = Number(process.argv[2] ?? 1_000_000);
const rounds = 3;
const columns = "id bigint, locker text, town text, product text, quantity bigint, amount numeric, day date, note text";

buildProduct();
const folder = mkdtempSync(join(tmpdir(), "askwarden-bench-"));
const server = await startPostgres();
const filesUrl = await server.create("files", `CREATE TABLE copied (${columns})`);
const product = await startProduct({
  ASKWARDEN_STORE_URL: await server.create("store"),
  ASKWARDEN_FILES_URL: filesUrl,
  ASKWARDEN_SECRET: "a secret for a benchmark and for nothing else",
});
try {
  const small = await writeFile(rows / 10);
  const large = await writeFile(rows);
  const copies: number[] = [];
  const imports: number[] = [];
  for (let round = 0; round < rounds; round++) {
    await server.query("files", "TRUNCATE copied; CHECKPOINT");
    copies.push(await timed(() => psql(`\\copy copied FROM '${large}' CSV HEADER`)));
    await server.query("files", "CHECKPOINT");
    imports.push(await timed(() => upload(large, rows)));
  }
  const copy = rounded(median(copies));
  const imported = rounded(median(imports));
  const size = `${rows} rows, ${(statSync(large).size / 1e6).toFixed(0)} MB`;
  console.log(`${size}: import ${imported} ms, \\copy ${copy} ms (${(imported / copy).toFixed(1)} times)`);

  const [{ question, source }] = (await product.admin.must("GET", "/suggestions?source=shop")).suggestions;
  const ask = async (): Promise<void> => {
    const { status } = await product.admin.must("POST", "/ask", { question, source });
    if (status !== "answered") throw new Error(`A question ended as ${status}`);
  };
  await ask();
  for (const [label, work] of Object.entries({ idle: () => sleep(2000), importing: () => upload(large, rows) })) {
    const waits = await sampleDuring(work(), () => timed(ask));
    const slowest = rounded(Math.max(...waits));
    console.log(`A verified question, ${label}: median ${rounded(median(waits))} ms, slowest ${slowest} ms`);
  }

  for (const [path, count] of [[small, rows / 10] as const, [large, rows] as const]) {
    const peak = rounded(Math.max(...(await sampleDuring(upload(path, count), memory))));
    console.log(`Peak memory of the server and its reader, ${count} rows: ${peak} MB`);
  }
} finally {
  await product.stop();
  await server.stop();
  rmSync(folder, { recursive: true });
}

async function writeFile(count: number): Promise<string> {
  const towns = ["Malmö", "Zürich", "Leeds", "青石", "Lyon"];
  function* lines(): Generator<string> {
    yield "id,locker,town,product,quantity,amount,day,note\n";
    for (let id = 1; id <= count; id++) {
      const day = new Date(Date.UTC(2024, 0, id % 1000)).toISOString().slice(0, 10);
      const amount = (((id * 7919) % 1_000_000) / 100).toFixed(2);
      const note = id % 10 === 0 ? '"late, and paid in cash"' : "paid on delivery";
      const locker = String(id % 99_991).padStart(5, "0");
      const cells = [id, locker, towns[id % 5], `Product ${id % 977}`, id % 50, amount, day, note];
      yield `${cells.join()}\n`;
    }
  }
  const path = join(folder, `rows_${count}.csv`);
  await pipeline(lines, createWriteStream(path));
  return path;
}

function psql(command: string): Promise<unknown> {
  return run("psql", ["--no-psqlrc", "--command", command, filesUrl]);
}

/** With curl, so that neither side is charged for starting Node. */
async function upload(path: string, count: number): Promise<void> {
  const header = `authorization: Bearer ${product.admin.token}`;
  const { stdout } = await run("curl", ["-sS", "-H", header, "-T", path, `${product.url}/api/v1/files/rows.csv`]);
  if (JSON.parse(stdout).tables?.[0].rowCount !== count) throw new Error(`The import failed: ${stdout}`);
}

async function memory(): Promise<number> {
  const { stdout } = await run("ps", ["-A", "-o", "pid=,ppid=,rss=,args="]);
  const processes = stdout.split("\n").map((line) => line.trim().split(/\s+/));
  const [id] = processes.find((fields) => fields[1] === String(process.pid) && fields.includes("serve")) ?? [];
  return processes.reduce(
    (sum, [pid, parent, size]) => sum + (pid === id || parent === id ? Number(size) / 1024 : 0),
    0,
  );
}

async function sampleDuring(work: Promise<unknown>, sample: () => Promise<number>): Promise<number[]> {
  const samples: number[] = [];
  const done = work.then(() => true);
  while (!(await Promise.race([done, sleep(150, false)]))) samples.push(await sample());
  return samples;
}
