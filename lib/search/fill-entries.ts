import { setTimeout as sleep } from "node:timers/promises";
import { isAppError } from "@/lib/errors";
import { log } from "@/lib/log";
import { type Embedded, embedTexts, type OpenModel, usableIn } from "./embedding-model";
import type { Entry } from "./entry";
import { readVectors, type Space, writeVectors } from "./stored-vectors";

const pausesMs = [500, 2000];

/** Gives the entries the vectors that the store has for them. */
export async function loadEntries(space: Space, entries: Entry[]): Promise<void> {
  const hashes = entries.map(({ hash }) => hash);
  const stored = await readVectors(space, hashes);
  for (const entry of entries) if (stored.has(entry.hash)) fill(entry, space, stored.get(entry.hash));
}

/** Embeds the entries and stores their vectors. A text that the model cannot take is left to keywords. */
export async function embedEntries(model: OpenModel, entries: Entry[], signal: AbortSignal): Promise<void> {
  if (entries.length === 0) return;
  const texts = entries.map(({ text }) => text);
  const embedded = await embedPatiently(model, texts, signal);
  if (!embedded && entries.length > 1) {
    for (const entry of entries) await embedEntries(model, [entry], signal);
    return;
  }
  // With no texts only the probe is sent, which fails if the fault is the server's and not the text's.
  const { space, vectors } = embedded ?? (await embedTexts(model, [], { signal }));
  const results = entries.map((entry, at) => ({ entry, floats: vectors[at], vector: usableIn(space, vectors[at]) }));
  const usable = results.flatMap(({ entry, floats, vector }) => (floats && vector ? { hash: entry.hash, floats } : []));
  await writeVectors(space, usable);
  for (const { entry, vector } of results) fill(entry, space, vector);
  const refused = entries.length - usable.length;
  if (refused > 0) log().warn({ refused }, "The embedding model gave no usable vector for some texts");
}

/** Nothing, if the model refuses the texts. */
async function embedPatiently(model: OpenModel, texts: string[], signal: AbortSignal): Promise<Embedded | undefined> {
  for (let tries = 0; ; tries += 1) {
    try {
      return await embedTexts(model, texts, { signal });
    } catch (error) {
      if (isAppError(error) && error.code === "invalid") return undefined;
      const pause = pausesMs[tries];
      if (pause === undefined) throw error;
      await sleep(pause, undefined, { signal });
    }
  }
}

function fill(entry: Entry, space: Space, vector: Float32Array | undefined): void {
  entry.spaceId = space.id;
  entry.vector = vector;
}
