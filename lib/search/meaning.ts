import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { isAppError } from "@/lib/errors";
import type { Asker } from "@/lib/models/embeddings/embedder";
import { deadline } from "@/lib/net/deadline";
import { singleton } from "@/lib/singleton";
import { listSources } from "@/lib/sources/registry";
import { embedTexts, modelState, type OpenModel, setModelAside, usableIn } from "./embedding-model";
import { type Entry, newEntry } from "./entry";
import { wantVectors } from "./indexer";
import { dot } from "./vector-math";

export type Meaning = { spaceId: number; vector: Float32Array };

const patienceMs = 5000;

// One question is matched against skills, examples, tables and passages, and is embedded once for all of them.
const recent = singleton(
  "search.meanings",
  () => new LRUCache<string, Promise<Meaning | undefined>>({ max: 500, ttl: 60_000 }),
);

/** The query's vector, or nothing when keywords must serve alone. It never fails a search. */
export async function meaningOf(query: string, { actor, runId, signal }: Asker): Promise<Meaning | undefined> {
  const model = modelState().open;
  if (!model || query.trim() === "") return undefined;
  const { text } = newEntry(query);
  const key = JSON.stringify([model.space.id, actor?.email, text]);
  const meaning = recent().get(key) ?? embedQuery(model, text, { actor, runId });
  if (!recent().has(key)) recent().set(key, meaning);
  const found = await Promise.race([meaning, sleep(patienceMs, undefined, { ref: false })]);
  signal?.throwIfAborted();
  return found;
}

/**
 * Whether a query must not be embedded. The agent writes some queries, and could put into one a value that it has read
 * from a source whose values stay on this machine.
 */
export async function mustStayLocal(sourceNames: () => Promise<string[]> | string[]): Promise<boolean> {
  if (!modelState().open?.embedder.remote) return false;
  const local = (await listSources()).filter((source) => source.keepValuesLocal);
  if (local.length === 0) return false;
  const names = await sourceNames();
  return local.some((source) => names.includes(source.name));
}

/** The cosine of each entry to the query, or NaN where it has no vector yet. Those that lack one are queued. */
export function similarities(entries: (Entry | undefined)[], meaning: Meaning | undefined): Float32Array {
  const cosines = new Float32Array(entries.length).fill(Number.NaN);
  if (!meaning) return cosines;
  const waiting: Entry[] = [];
  for (let slot = 0; slot < entries.length; slot += 1) {
    const entry = entries[slot];
    if (!entry) continue;
    if (entry.spaceId !== meaning.spaceId) waiting.push(entry);
    else if (entry.vector) cosines[slot] = dot(entry.vector, meaning.vector);
  }
  wantVectors(waiting);
  return cosines;
}

async function embedQuery(model: OpenModel, text: string, asker: Asker): Promise<Meaning | undefined> {
  try {
    const { space, vectors } = await embedTexts(model, [text], { ...asker, signal: deadline(patienceMs) });
    modelState().failures = 0;
    const vector = usableIn(space, vectors[0]);
    return vector && { spaceId: space.id, vector };
  } catch (error) {
    const isTheQuery = isAppError(error) && error.code === "invalid";
    if (!isTheQuery && modelState().open === model) await setModelAside(error);
    return undefined;
  }
}
