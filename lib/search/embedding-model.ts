import { AppError, explanationOf, isAppError } from "@/lib/errors";
import { log, logFault } from "@/lib/log";
import type { DownloadProgress } from "@/lib/models/download-progress";
import type { Asker, Embedder } from "@/lib/models/embeddings/embedder";
import { openEmbedder } from "@/lib/models/embeddings/open-embedder";
import { singleton } from "@/lib/singleton";
import { belongsTo, type Space, spaceOf } from "./stored-vectors";
import { unitOf } from "./vector-math";

export type OpenModel = { embedder: Embedder; space: Space };
export type Embedded = { space: Space; vectors: Float32Array[] };

type ModelState = {
  open?: OpenModel;
  download?: DownloadProgress;
  /** Why keywords serve alone. */
  problem?: string;
  failures: number;
  retryAt: number;
};

const probeText = "Quarterly revenue of customers and orders by region. 各地区客户订单的季度收入。";
const firstPauseMs = 5000;
const longestPauseMs = 15 * 60_000;

export const modelState = singleton<ModelState>("search.model", () => ({ failures: 0, retryAt: 0 }));

export async function openModel(signal: AbortSignal): Promise<OpenModel> {
  const state = modelState();
  const onProgress = (progress: DownloadProgress): void => {
    state.download = progress;
  };
  const embedder = await openEmbedder({ signal, onProgress }).finally(() => {
    state.download = undefined;
  });
  try {
    const [floats] = await embedder.embed([probeText], { signal });
    state.open = { embedder, space: await spaceOf(embedder.name, checkedProbe(embedder, floats)) };
    state.problem = undefined;
    return state.open;
  } catch (error) {
    await embedder.close();
    throw error;
  }
}

/**
 * The texts' vectors, with the space that they belong to. An endpoint's model can be swapped at any moment, so the
 * probe text goes along in every call, and a different answer to it starts a new space.
 */
export async function embedTexts(model: OpenModel, texts: string[], asker: Asker): Promise<Embedded> {
  const { embedder, space } = model;
  if (!embedder.replaceable) return { space, vectors: await embedder.embed(texts, asker) };
  const [floats, ...vectors] = await embedder.embed([probeText, ...texts], asker);
  const probe = checkedProbe(embedder, floats);
  if (belongsTo(space, probe)) return { space, vectors };
  model.space = await spaceOf(embedder.name, probe);
  return { space: model.space, vectors };
}

/** A vector that can be compared with the rest of the space. */
export function usableIn(space: Space, floats: Float32Array | undefined): Float32Array | undefined {
  return floats?.length === space.probe.length ? unitOf(floats) : undefined;
}

/** Leaves search to keywords for a while, and for longer after each failure in a row. */
export async function setModelAside(error: unknown): Promise<void> {
  const state = modelState();
  const problem = explanationOf(error);
  if (!isAppError(error)) logFault(error, "Embedding failed");
  else if (problem !== state.problem) log().warn(`${problem} Search uses keywords alone meanwhile.`);
  state.problem = problem;
  state.retryAt = Date.now() + Math.min(longestPauseMs, firstPauseMs * 2 ** state.failures);
  state.failures += 1;
  await closeModel();
}

export async function closeModel(): Promise<void> {
  const { open } = modelState();
  modelState().open = undefined;
  await open?.embedder.close();
}

function checkedProbe(embedder: Embedder, floats: Float32Array | undefined): Float32Array {
  const probe = floats && unitOf(floats);
  if (probe) return probe;
  throw new AppError("unavailable", `The embedding model ${embedder.name} gives vectors that are empty or all zeros.`);
}
