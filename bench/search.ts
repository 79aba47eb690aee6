// How search's time and memory grow with the tables and passages: node --expose-gc --import tsx bench/search.ts
// Texts and vectors are made up, so no model runs. Everything else is the real path, the store and the audit log included.

import { systemActor } from "@/lib/access/actor";
import { dropIndexesBut } from "@/lib/documents/collection-index";
import { deleteCollection } from "@/lib/documents/save-collection";
import { saveDocument } from "@/lib/documents/save-document";
import { searchPassages } from "@/lib/documents/search-passages";
import { modelState } from "@/lib/search/embedding-model";
import { rankTables } from "@/lib/search/rank-tables";
import { rankTexts } from "@/lib/search/rank-texts";
import { spaceOf } from "@/lib/search/stored-vectors";
import { unitOf } from "@/lib/search/vector-math";
import { seededRandom } from "@/lib/server/demo/random";
import { grantOfAll, indexed, withScratchStore } from "./search-store";
import { median, quantile, rounded, timed, timedRuns } from "./timing";

const dimensions = 384;
const passagesPerDocument = 200;
const random = seededRandom(6);
const vocabulary = Array.from({ length: 30_000 }, () =>
  Array.from({ length: 7 }, () => String.fromCharCode(random.integer(97, 122))).join(""),
);
const rows: Record<string, object> = {};

await withScratchStore(async () => {
  await useMadeUpModel();
  for (const size of [10_000, 100_000]) rows[`${size} passages`] = await measurePassages(size);
  for (const size of [1000, 10_000]) rows[`${size} tables`] = await measureTables(size);
  rows["500 skills"] = await measureSkills(500);
});
console.table(rows);

async function measureTables(size: number): Promise<object> {
  const names = Array.from({ length: size }, (_, at) => `${words(2, "_")}_${at}`);
  const schemaOf = (at: number): string => vocabulary[Math.floor(at / 200)] ?? "";
  const grant = grantOfAll(
    names.map((name, at) => ({
      schema: schemaOf(at),
      name,
      comment: words(6),
      columns: Array.from({ length: 30 }, () => ({ name: words(2, "_") })),
      foreignKeys: [0, random.integer(0, at)].map((to) => ({
        columns: [],
        references: [],
        table: `${schemaOf(to)}.${names[to]}`,
      })),
    })),
  );
  const before = megabytesInUse();
  await indexed([grant]);
  const megabytes = megabytesInUse() - before;
  return { ...(await timeQueries((query) => rankTables(query, [grant], { limit: 10 }))), megabytes };
}

async function measurePassages(size: number): Promise<object> {
  for (let at = 0; at < size / passagesPerDocument; at += 1) {
    const sections = Array.from({ length: passagesPerDocument }, () => `## ${words(3)}\n\n${words(100)}.`);
    const bytes = async (): Promise<Buffer> => Buffer.from(sections.join("\n\n"));
    await saveDocument({ collection: "bench", name: `${at}.md`, bytes }, systemActor);
  }
  await indexed();
  dropIndexesBut([]);
  const before = megabytesInUse();
  const secondsToLoad = rounded((await timed(indexed)) / 1000, 1);
  const megabytes = megabytesInUse() - before;
  const times = await timeQueries((query) => searchPassages({ actor: systemActor, query, limit: 5 }));
  await deleteCollection("bench", systemActor);
  await indexed();
  return { ...times, megabytes, secondsToLoad };
}

async function measureSkills(size: number): Promise<object> {
  const skills = Array.from({ length: size }, () => words(40));
  await rankTexts(words(8), skills, String, { limit: 5 });
  await indexed();
  return timeQueries((query) => rankTexts(query, skills, String, { limit: 5 }));
}

async function timeQueries(search: (query: string) => Promise<unknown[]>): Promise<object> {
  const times = await timedRuns(100, async () => {
    if ((await search(words(8))).length === 0) throw new Error("A search found nothing.");
  });
  return { medianMs: rounded(median(times), 1), p95Ms: rounded(quantile(times, 0.95), 1) };
}

async function useMadeUpModel(): Promise<void> {
  const vector = (): Float32Array => new Float32Array(dimensions).map(() => random.between(-1, 1));
  const embed = async (texts: string[]): Promise<Float32Array[]> => texts.map(vector);
  const embedder = { name: "made-up", remote: false, replaceable: false, batchSize: 500, embed, close: async () => {} };
  modelState().open = { embedder, space: await spaceOf(embedder.name, unitOf(vector()) as Float32Array) };
}

/** As in a real language, a word is about as frequent as one over its rank. */
function words(count: number, separator = " "): string {
  const word = (): string | undefined => vocabulary[Math.floor(vocabulary.length ** random.between(0, 1)) - 1];
  return Array.from({ length: count }, word).join(separator);
}

function megabytesInUse(): number {
  globalThis.gc?.();
  globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return Math.round((heapUsed + arrayBuffers) / 1e6);
}
