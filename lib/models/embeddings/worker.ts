// The process that holds the built-in embedding model. It answers each text with one message.
import { availableParallelism } from "node:os";
import { getLlama, LlamaLogLevel } from "node-llama-cpp";
import { messageOf } from "@/lib/errors";
import type { FromWorker } from "./built-in-embedder";
import { repackEncoder } from "./repack-encoder";

type Embed = (text: string) => Promise<Float32Array>;

// llama.cpp sets aside a score for every word of the vocabulary at every position: a megabyte a token.
const maxTokens = 256;
const contextSize = 512;

// An orderly exit would wait for the native threads.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
if (!process.connected) process.exit();

const loading = load(process.argv[3] ?? "", process.argv[4]);
loading.catch(() => {});

process.on("message", async (text: string) => {
  const reply: FromWorker = await loading
    .then(async (embed) => ({ vector: await embed(text) }))
    .catch((error: unknown) => ({ failure: messageOf(error) }));
  process.send?.(reply);
});

async function load(modelPath: string, publishedFolder?: string): Promise<Embed> {
  if (publishedFolder) await repackEncoder(publishedFolder, modelPath);
  const llama = await getLlama({ gpu: false, build: "never", skipDownload: true, logLevel: LlamaLogLevel.error });
  // Half of the cores stay free for the server and the chat model.
  const threads = Math.max(1, Math.min(4, llama.cpuMathCores, Math.floor(availableParallelism() / 2)));
  llama.maxThreads = threads;
  const model = await llama.loadModel({ modelPath, defaultContextFlashAttention: true });
  const context = await model.createEmbeddingContext({ contextSize, batchSize: contextSize, threads });
  // The library adds the closing token, but leaves out the opening one for some kinds of vocabulary.
  const { bos, shouldPrependBosToken } = model.tokens;
  const opening = shouldPrependBosToken && bos !== null ? [bos] : [];
  return async (text) => {
    const tokens = [...opening, ...model.tokenize(text).slice(0, maxTokens - 2)];
    return Float32Array.from((await context.getEmbeddingFor(tokens)).vector);
  };
}
