import { join } from "node:path";
import type { Worker } from "node:worker_threads";
import { config } from "./config";

/** Runs a TypeScript module, named from the package's root, in a worker thread. */
export function startWorker(module: string, workerData: unknown): Worker {
  // Fetched at run time, or Next's bundler would try to bundle the worker.
  const threads = process.getBuiltinModule("node:worker_threads");
  return new threads.Worker(join(config().home, "bin", "worker.mjs"), { argv: [module], execArgv: [], workerData });
}
