// The dashboard's time at a million events against 100,000, both over 30 days: npx tsx bench/audit.ts

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeActivity } from "@/e2e/support/audit-activity";
import { startPostgres } from "@/e2e/support/postgres";
import { listEvents } from "@/lib/audit/list-events";
import { dayMs } from "@/lib/audit/measures";
import { overviewOf } from "@/lib/audit/overview";
import { catchUp } from "@/lib/audit/projection/project";
import { config } from "@/lib/config";
import { openStore } from "@/lib/store/open-store";
import { type OpenStore, storePool, storeSlot } from "@/lib/store/store";
import { median, timed } from "./timing";

const sizes = [100_000, 1_000_000];
const rounds = 41;
const lastDays = (days: number): { from: string; to: string } => ({
  from: new Date(Date.now() - days * dayMs).toISOString(),
  to: new Date().toISOString(),
});
const page = { limit: 50, routine: false };
const reads: Record<string, () => Promise<unknown>> = {
  "overview of 30 days": () => overviewOf(lastDays(30)),
  "overview of 7 days": () => overviewOf(lastDays(7)),
  "first page": () => listEvents({ ...page, ...lastDays(30) }),
  "first page of one user's refusals": () => listEvents({ ...page, user: "sales@example.com", outcome: "refused" }),
  "first page of a column's reads": () => listEvents({ ...page, reads: "customers.email" }),
  "first page of a search": () => listEvents({ ...page, q: "loyalty" }),
};

const server = await startPostgres();
config().dataDir = mkdtempSync(join(tmpdir(), "askwarden-bench-"));
const stores: OpenStore[] = [];
try {
  for (const events of sizes) stores.push(await storeWith(events));
  for (const [name, read] of Object.entries(reads)) {
    const [small = 0, large = 0] = await medians(read);
    console.log(`${name}: ${small.toFixed(1)} ms, ${large.toFixed(1)} ms (${(large / small).toFixed(2)} times)`);
  }
} finally {
  for (const store of stores) await store.close();
  await server.stop();
  rmSync(config().dataDir, { recursive: true });
}

async function storeWith(events: number): Promise<OpenStore> {
  const startedAt = performance.now();
  config().storeUrl = await server.create(`events${events}`);
  await openStore();
  await writeActivity({ events, days: 30, people: 200 });
  await catchUp();
  await storePool().query("VACUUM (ANALYZE)");
  console.log(`${events} events written and projected in ${((performance.now() - startedAt) / 1000).toFixed(0)} s`);
  return storeSlot().open as OpenStore;
}

/** The stores take turns, so that whatever else the machine does weighs on both alike. */
async function medians(read: () => Promise<unknown>): Promise<number[]> {
  const times = stores.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [n, store] of stores.entries()) {
      storeSlot().open = store;
      times[n]?.push(await timed(read));
    }
  }
  return times.map(median);
}
