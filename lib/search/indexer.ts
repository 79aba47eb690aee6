import { randomInt } from "node:crypto";
import { config } from "@/lib/config";
import type { DownloadProgress } from "@/lib/models/download-progress";
import { singleton } from "@/lib/singleton";
import { closeModel, modelState, type OpenModel, openModel, setModelAside } from "./embedding-model";
import type { Entry } from "./entry";
import { embedEntries, loadEntries } from "./fill-entries";

export type IndexStatus = {
  /** Texts that wait for a vector, and one more while the model is being fetched or loaded. */
  pending: number;
  mode: "hybrid" | "keywords";
  model?: string;
  download?: DownloadProgress;
  problem?: string;
};

type Indexer = {
  /** Not yet looked for in the store. */
  unseen: Set<Entry>;
  /** Not in the store, so the model must embed them. */
  absent: Set<Entry>;
  stopping: AbortController;
  running?: Promise<void>;
};

const loadedAtOnce = 1000;
const runsToPickFrom = 32;

const indexer = singleton<Indexer>("search.indexer", () => ({
  unseen: new Set(),
  absent: new Set(),
  stopping: new AbortController(),
}));

/** Has these entries given vectors in the background, unless they have current ones. */
export function wantVectors(entries: Iterable<Entry | undefined>): void {
  if (config().embeddings === "none") return;
  const state = indexer();
  const { open, retryAt } = modelState();
  for (const entry of entries) if (entry && isWaiting(entry) && !state.absent.has(entry)) state.unseen.add(entry);
  const hasWork = open ? state.unseen.size + state.absent.size > 0 : Date.now() >= retryAt;
  if (state.running || !hasWork) return;
  state.running = work(state).finally(() => {
    state.running = undefined;
  });
}

/** For a text that has been deleted: it must not be sent to a model after all. */
export function forgetEntry(entry: Entry): void {
  indexer().unseen.delete(entry);
  indexer().absent.delete(entry);
}

export function isWaiting(entry: Entry): boolean {
  return entry.spaceId === undefined || entry.spaceId !== modelState().open?.space.id;
}

export function indexStatus(): IndexStatus {
  const { unseen, absent, running } = indexer();
  const { open, download, problem } = modelState();
  // Merely trying again after a failure is no work to wait for.
  const pending = running && (!problem || download) ? unseen.size + absent.size + (open ? 0 : 1) : 0;
  return { pending, mode: open ? "hybrid" : "keywords", model: open?.embedder.name, download, problem };
}

export async function stopIndexer(): Promise<void> {
  const state = indexer();
  state.stopping.abort();
  await closeModel();
  await state.running;
  await closeModel();
  state.unseen.clear();
  state.absent.clear();
  state.stopping = new AbortController();
  Object.assign(modelState(), { failures: 0, retryAt: 0, problem: undefined });
}

async function work({ unseen, absent, stopping: { signal } }: Indexer): Promise<void> {
  try {
    const model = modelState().open ?? (await openModel(signal));
    while (unseen.size + absent.size > 0 && modelState().open === model) {
      signal.throwIfAborted();
      // What the store has comes first, so that after a restart old texts do not wait for new ones.
      if (unseen.size > 0) await lookUp(model, runOf(unseen, 0, loadedAtOnce));
      else await embed(model, anyRunOf(absent, model.embedder.batchSize), signal);
    }
  } catch (error) {
    if (!signal.aborted) await setModelAside(error);
  }
}

async function lookUp(model: OpenModel, batch: Entry[]): Promise<void> {
  const { unseen, absent } = indexer();
  await loadEntries(model.space, batch.filter(isWaiting));
  for (const entry of batch) if (unseen.delete(entry) && isWaiting(entry)) absent.add(entry);
}

async function embed(model: OpenModel, batch: Entry[], signal: AbortSignal): Promise<void> {
  // Another replica may have done the work meanwhile.
  await loadEntries(model.space, batch);
  await embedEntries(model, batch.filter(isWaiting), signal);
  for (const entry of batch) if (!isWaiting(entry)) indexer().absent.delete(entry);
  modelState().failures = 0;
}

/** Replicas pick different runs, and so share the work with no lock to hold or to lose. */
function anyRunOf(entries: Set<Entry>, length: number): Entry[] {
  const runs = Math.min(runsToPickFrom, Math.ceil(entries.size / length));
  return runOf(entries, randomInt(runs) * length, length);
}

function runOf(entries: Set<Entry>, start: number, length: number): Entry[] {
  const run: Entry[] = [];
  let passed = 0;
  for (const entry of entries) {
    if (passed < start) passed += 1;
    else if (run.push(entry) === length) break;
  }
  return run;
}
