// The process that holds a built-in model. A crash in native code, or running out of memory, ends only this process.
import { availableParallelism } from "node:os";
import { getLlama, LlamaLogLevel } from "node-llama-cpp";
import { messageOf } from "@/lib/errors";
import { chatFormat } from "./chat-format";
import { generate } from "./generate";
import type { FromWorker, ToWorker } from "./protocol";

// An orderly exit would wait for the native threads to finish their batch.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
if (!process.connected) process.exit();

await serve(process.argv[3] ?? "", Number(process.argv[4])).catch(fail);

async function serve(modelPath: string, contextTokens: number): Promise<void> {
  const llama = await getLlama({
    build: "never",
    skipDownload: true,
    progressLogs: false,
    logLevel: LlamaLogLevel.error,
  });
  // The library's default is at least four, and threads that outnumber the cores spin while waiting for each other.
  llama.maxThreads = threadsFor(llama.cpuMathCores);
  const model = await llama.loadModel({ modelPath, gpuLayers: { fitContext: { contextSize: contextTokens } } });
  const max = Math.min(contextTokens, model.trainContextSize);
  const context = await model.createContext({ contextSize: { min: Math.min(2048, max), max } });
  const sequence = context.getSequence();
  const format = chatFormat(model);

  let running = new AbortController();
  process.on("message", (message: ToWorker) => {
    if (message.type === "stop") return running.abort();
    running = new AbortController();
    generate(sequence, format, message.job, running.signal).then(send, fail);
  });
  send({ type: "loaded", contextTokens: Math.min(max, context.contextSize), knowsTools: format.knowsTools });
}

function threadsFor(cores: number): number {
  return Math.max(1, Math.min(cores, availableParallelism()));
}

function fail(error: unknown): void {
  send({ type: "failed", reason: messageOf(error) });
}

function send(message: FromWorker): void {
  process.send?.(message);
}
