import type { ChildProcess } from "node:child_process";
import { join } from "node:path";
import type { Worker } from "node:worker_threads";
import { config } from "./config";

// Node's modules are fetched at run time here, or Next's bundler would try to bundle the workers.

/** Runs a TypeScript module, named from the package's root, in a worker thread. */
export function startWorker(module: string, workerData: unknown): Worker {
  const threads = process.getBuiltinModule("node:worker_threads");
  return new threads.Worker(entry(), { argv: [module], execArgv: [], workerData });
}

/** The same in a process of its own, for native code that could take the server down with it. */
export function startProcess(module: string, args: string[]): ChildProcess {
  return process.getBuiltinModule("node:child_process").fork(entry(), [module, ...args], {
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
}

function entry(): string {
  return join(config().home, "bin", "worker.mjs");
}
