// The process that reads uploaded documents. It answers each file with one message.

import { Worker } from "node:worker_threads";
import { type ReadingFailure, readingFailure } from "@/lib/reading-failure";
import { documentLimits } from "../limits";
import { type ReadDocument, readDocument } from "./read-document";

export type ToReader = { name: string; bytes: Buffer };
export type FromReader = { document: ReadDocument } | ReadingFailure;

// A small file can unpack to gigabytes, outside the heap and without ever yielding, so another thread keeps watch.
const watch = `setInterval(() => {
  if (process.memoryUsage.rss() > ${documentLimits.memoryBytes}) process.kill(process.pid, "SIGKILL");
}, 100)`;
new Worker(watch, { eval: true, execArgv: [] }).unref();

process.on("disconnect", () => process.exit());
process.on("message", async ({ name, bytes }: ToReader) => {
  const reply = await readDocument(name, bytes).then((document): FromReader => ({ document }), readingFailure);
  process.send?.(reply);
});
