// How reading a catalog grows with its tables, and what the guards around a query cost: npx tsx bench/sources.ts

import pg from "pg";
import { startMariadb } from "@/e2e/support/mariadb";
import { startPostgres } from "@/e2e/support/postgres";
import type { ScratchDatabase } from "@/e2e/support/scratch-database";
import { adapters } from "@/lib/sources/adapters";
import { parseAddress } from "@/lib/sources/address";
import { createPool, type Pool } from "@/lib/sources/pool";
import { runOnPool } from "@/lib/sources/run-on-pool";
import { median, timedRuns } from "./timing";

const sizes = [500, 5000];
const otherColumns = Array.from({ length: 28 }, (_, n) => `c${n} int`).join();

for (const [engine, start] of Object.entries({ PostgreSQL: startPostgres, MariaDB: startMariadb })) {
  const server = await start();
  try {
    const times: number[] = [];
    for (const size of sizes) times.push(await timeCatalog(server, size));
    const [small = 0, large = 0] = times;
    const figures = `${small.toFixed(0)} ms for ${sizes[0]} tables, ${large.toFixed(0)} ms for ${sizes[1]}`;
    console.log(`${engine} catalog: ${figures} (${(large / small).toFixed(1)} times)`);
    if (engine === "PostgreSQL") await compareQueries(server.url(`tables${sizes[0]}`));
  } finally {
    await server.stop();
  }
}

async function timeCatalog(server: ScratchDatabase, size: number): Promise<number> {
  const tables = Array.from({ length: size }, (_, n) => {
    const key = n === 0 ? "" : `, FOREIGN KEY (parent) REFERENCES t${n - 1} (id)`;
    return `CREATE TABLE t${n} (id int PRIMARY KEY, parent int, ${otherColumns}${key});`;
  });
  const pool = poolAt(await server.create(`tables${size}`, tables.join("\n")));
  const times = await timedRuns(3, () => pool.use("bench", undefined, (connection) => connection.readCatalog()));
  pool.close();
  return median(times);
}

async function compareQueries(url: string): Promise<void> {
  const sql = "SELECT * FROM public.t1 WHERE id = 1";
  const client = await new pg.Client(url).connect();
  const pool = poolAt(url);
  const catalog = await pool.use("bench", undefined, (connection) => connection.readCatalog());
  const limits = { maxRows: 100, maxBytes: 100_000, timeoutMs: 1000, userId: "bench" };
  const bare = median(await timedRuns(2000, () => client.query(sql)));
  const guarded = median(await timedRuns(2000, () => runOnPool(pool, { sql, catalog }, limits)));
  console.log(
    `A key lookup: ${guarded.toFixed(2)} ms against ${bare.toFixed(2)} ms bare (${(guarded / bare).toFixed(1)} times)`,
  );
  pool.close();
  await client.end();
}

function poolAt(url: string): Pool {
  const address = parseAddress(url);
  return createPool(() => adapters[address.dialect].connect(address));
}
