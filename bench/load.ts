// Questions a second, the 95th percentile and memory under load: npx tsx bench/load.ts --help

import { cpus, loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "commander";
import { Agent, setGlobalDispatcher } from "undici";
import { type ApiClient, apiClient } from "@/e2e/support/api-client";
import buildProduct from "@/e2e/support/build-product";
import { type Cluster, startCluster } from "@/e2e/support/cluster";
import { answerOrders, northTotal, ordersQuestion, ordersRole, ordersScript } from "@/e2e/support/orders";
import type { Product } from "@/e2e/support/product";
import { startScriptedModel } from "@/e2e/support/scripted-model";
import { quantile } from "./timing";

type Options = { replicas: string; people: number; seconds: number; warmUp: number; pause: number; model?: string };
type Asked = { ms: number; isRight: boolean; status: string; modelCalls: number };

const options = new Command("bench/load.ts")
  .description("People ask through nginx, each waiting for an answer before asking again. All of it runs on loopback.")
  .option("--replicas <counts>", "1, 2 or both", "1,2")
  .option("--people <count>", "how many ask at once", Number, 200)
  .option("--seconds <count>", "how long they ask; memory is printed every minute", Number, 30)
  .option("--warm-up <seconds>", "asking that is not counted", Number, 10)
  .option("--pause <seconds>", "what each waits between questions", Number, 0)
  .option("--model <gguf>", "a built-in model, in place of the instant scripted one")
  .parse()
  .opts<Options>();

buildProduct();
setGlobalDispatcher(new Agent({ headersTimeout: 0 }));
const scripted = await startScriptedModel();
// Scripting again forgets the requests so far, which would otherwise fill this process's memory.
const forgetting = setInterval(() => scripted.script(answerOrders), 1000);
scripted.script(answerOrders);
console.log(`${cpus().length} cores (${cpus()[0]?.model}), load average ${loadavg()[0]?.toFixed(1)} before starting`);
for (const count of options.replicas.split(",")) {
  const model = options.model ? { ASKWARDEN_MODEL: options.model } : scripted.env;
  const cluster = await startCluster(count === "1" ? 1 : 2, model, true);
  await measure(cluster).finally(cluster.stop);
}
clearInterval(forgetting);
await scripted.stop();

async function measure(cluster: Cluster): Promise<void> {
  const people = await addPeople(cluster);
  await askFor(options.warmUp, people);
  const before = await readings(cluster.replicas);
  const startedAt = performance.now();
  const elapsed = (): number => (performance.now() - startedAt) / 1000;
  const printMemory = async (): Promise<void> => {
    const { resident, heap } = await readings(cluster.replicas);
    console.log(`  ${elapsed().toFixed(0)} s: ${resident.toFixed(0)} MB resident, ${heap.toFixed(0)} MB of heap`);
  };
  console.log(`${cluster.replicas.length} replica(s), ${people.length} people`);
  await printMemory();
  const watching = setInterval(printMemory, 60_000);
  const asked = await askFor(options.seconds, people).finally(() => clearInterval(watching));
  const seconds = elapsed();
  await printMemory();

  const cpuMs = (((await readings(cluster.replicas)).cpu - before.cpu) * 1000) / asked.length;
  const times = asked.map(({ ms }) => ms);
  const percentile = (share: number): string => `${quantile(times, share).toFixed(0)} ms`;
  const statuses = [...new Set(asked.map(({ status }) => status))].map(
    (status) => `${asked.filter((one) => one.status === status).length} ${status}`,
  );
  const calls = asked.reduce((sum, { modelCalls }) => sum + modelCalls, 0) / asked.length;
  console.log(`  ${(asked.length / seconds).toPrecision(3)} questions a second`);
  console.log(`  median ${percentile(0.5)}, 95th percentile ${percentile(0.95)}`);
  console.log(`  ${statuses.join(", ")}; ${asked.filter(({ isRight }) => isRight).length} with the right result`);
  console.log(`  a question: ${calls.toFixed(1)} model calls, ${cpuMs.toFixed(1)} ms of a replica's processor time`);
  console.log(`  load average ${loadavg()[0]?.toFixed(1)}`);
  console.log(`  audit log: ${JSON.stringify(await cluster.admin.must("POST", "/audit/verify", {}))}`);
}

async function addPeople({ admin, postgres, url }: Cluster): Promise<ApiClient[]> {
  await admin.must("PUT", "/sources/sales", { url: await postgres.create("sales", ordersScript) });
  await admin.must("PUT", "/roles/asker", ordersRole);
  const people: ApiClient[] = [];
  for (let number = 0; number < options.people; number++) {
    const path = `/users/person-${number}@example.com`;
    await admin.must("PUT", path, { role: "asker", attributes: { region: "North" } });
    people.push(apiClient(url, (await admin.must("POST", `${path}/tokens`, {})).token));
  }
  return people;
}

async function askFor(seconds: number, people: ApiClient[]): Promise<Asked[]> {
  const end = performance.now() + seconds * 1000;
  const pauseMs = options.pause * 1000;
  const asked: Asked[] = [];
  const keepAsking = async (person: ApiClient, index: number): Promise<void> => {
    await sleep((pauseMs * index) / people.length);
    while (performance.now() < end) {
      asked.push(await askOnce(person));
      await sleep(Math.max(0, Math.min(pauseMs, end - performance.now() + 1)));
    }
  };
  await Promise.all(people.map(keepAsking));
  return asked;
}

async function askOnce(person: ApiClient): Promise<Asked> {
  const startedAt = performance.now();
  const { status, body } = await person.call("POST", "/ask", { question: ordersQuestion });
  return {
    ms: performance.now() - startedAt,
    isRight: body.results?.[0]?.rows[0]?.[0] === northTotal,
    status: body.status ?? `HTTP ${status}`,
    modelCalls: body.usage?.modelCalls ?? 0,
  };
}

/** Summed over the replicas, from their own metrics. A built-in model's process is not among them. */
async function readings(replicas: Product[]): Promise<{ resident: number; heap: number; cpu: number }> {
  const texts: string[] = await Promise.all(replicas.map(({ admin }) => admin.must("GET", "/metrics")));
  const total = (name: string): number =>
    texts.reduce((sum, text) => sum + Number(new RegExp(`^${name} (.+)$`, "m").exec(text)?.[1]), 0);
  return {
    resident: total("process_resident_memory_bytes") / 1e6,
    heap: total("nodejs_heap_size_used_bytes") / 1e6,
    cpu: total("process_cpu_seconds_total"),
  };
}
