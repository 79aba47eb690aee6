import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { AppError } from "@/lib/errors";
import { startProcess } from "@/lib/start-worker";
import { cachePathOf, type DownloadOptions, download } from "../download";
import type { Embedder } from "./embedder";
import { recorded } from "./recorded";

export type FromWorker = { vector: Float32Array } | { failure: string };

export const defaultEmbeddings = "granite-embedding-107m-multilingual";

const repository = `hf:ibm-granite/${defaultEmbeddings}`;
const hangMs = 180_000;
const publishedFiles = ["config.json", "tokenizer.json", "model.safetensors"];

/** Runs a GGUF file, or else the default model, in a process of its own, so that a native crash ends only that. */
export async function builtInEmbedder(gguf: string | undefined, options: DownloadOptions): Promise<Embedder> {
  const name = gguf ? basename(gguf).replace(/\.gguf$/i, "") : defaultEmbeddings;
  const files = gguf ? [await ggufPath(gguf, options)] : await defaultFiles(options);
  const child = startProcess("lib/models/embeddings/worker.ts", files);
  const ended = new AbortController();
  child.on("error", () => ended.abort()).on("exit", () => ended.abort());

  async function ask(text: string): Promise<Float32Array> {
    if (child.connected) child.send(text);
    const gone: FromWorker[] = [{ failure: "its process ended or hangs" }];
    const hang = setTimeout(() => child.kill("SIGKILL"), hangMs);
    const [reply]: FromWorker[] = await once(child, "message", { signal: ended.signal }).catch(() => gone);
    clearTimeout(hang);
    if (reply && "vector" in reply) return reply.vector;
    throw new AppError("unavailable", `The embedding model ${name} failed: ${reply?.failure.replace(/\.$/, "")}.`);
  }

  let idle: Promise<unknown> = Promise.resolve();
  async function askAll(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    // One text at a time, so that a question waits for one passage and not for a batch.
    for (const text of texts) {
      signal?.throwIfAborted();
      const vector = idle.then(() => ask(text));
      idle = vector.catch(() => {});
      vectors.push(await vector);
    }
    return vectors;
  }

  return {
    name,
    remote: false,
    batchSize: 32,
    replaceable: false,
    embed: (texts, asker) => recorded({ model: name, remote: false, texts }, asker, () => askAll(texts, asker.signal)),
    async close() {
      if (child.kill("SIGKILL")) await once(ended.signal, "abort");
    },
  };
}

async function ggufPath(gguf: string, options: DownloadOptions): Promise<string> {
  if (gguf.startsWith("hf:")) return download(gguf, options);
  if (existsSync(gguf)) return resolve(gguf);
  throw new AppError("invalid", "The file that ASKWARDEN_EMBEDDINGS names does not exist.");
}

/** The path of the GGUF file and, until the worker has made it, the folder to make it from. */
async function defaultFiles(options: DownloadOptions): Promise<string[]> {
  const path = cachePathOf(`${repository}/repacked-1.gguf`);
  if (existsSync(path)) return [path];
  for (const file of publishedFiles) await download(`${repository}/${file}`, options);
  return [path, dirname(path)];
}
