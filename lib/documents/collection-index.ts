import { setImmediate as pause } from "node:timers/promises";
import { type Entry, newEntry } from "@/lib/search/entry";
import { forgetEntry, wantVectors } from "@/lib/search/indexer";
import { addToIndex, emptyIndex, type KeywordIndex, removeFromIndex } from "@/lib/search/keyword-index";
import { termsOf } from "@/lib/search/terms";
import { singleton } from "@/lib/singleton";
import type { Collection } from "@/lib/store/generated/client";
import { store, storePool } from "@/lib/store/store";

export type IndexedDocument = { id: string; collection: string; name: string; title?: string; date?: string };
export type StoredPassage = { id: string; page?: number; heading?: string; body: string; document: IndexedDocument };
export type IndexedPassage = StoredPassage & Entry;

/** This replica's copy of a collection, as of `version`. */
export type CollectionIndex = {
  version?: string;
  keywords: KeywordIndex<IndexedPassage>;
  /** By the document's id. */
  slots: Map<string, number[]>;
};

type Held = { index: CollectionIndex; updating: Promise<unknown> };
type DocumentRow = { id: string; name: string; title: string | null; date: string | null; passageCount: number };
type PassageRow = { id: string; documentId: string; page: number | null; heading: string | null; text: string };

const passagesPerRead = 1000;
const passagesBetweenPauses = 100;

const held = singleton("documents.indexes", () => new Map<string, Held>());

/** The collection's index, brought up to its version by reading only the documents that are new. */
export function collectionIndexOf({ name, version }: Collection): Promise<CollectionIndex> {
  const holder: Held = held().get(name) ?? {
    index: { keywords: emptyIndex(), slots: new Map() },
    updating: Promise.resolve(),
  };
  held().set(name, holder);
  const updated = holder.updating.then(async () => {
    if (holder.index.version !== version) holder.index = { ...(await update(holder.index, name)), version };
    return holder.index;
  });
  holder.updating = updated.catch(() => {});
  return updated;
}

export function dropIndexesBut(names: string[]): void {
  for (const [name, { index }] of held()) {
    if (names.includes(name)) continue;
    for (const passage of index.keywords.items) if (passage) forgetEntry(passage);
    held().delete(name);
  }
}

/** What a passage is found by, beside its own words: they often make sense only under their title and headings. */
export function keywordTextOf({ document, heading, body }: StoredPassage): string {
  return [document.title ?? document.name.replace(/\.\w+$/, ""), heading, body].join("\n");
}

async function update(index: CollectionIndex, collection: string): Promise<CollectionIndex> {
  const documents = await store().document.findMany({
    where: { collectionName: collection },
    select: { id: true, name: true, title: true, date: true, passageCount: true },
    orderBy: { name: "asc" },
  });
  const current = new Set(documents.map(({ id }) => id));
  for (const [id, slots] of index.slots) if (!current.has(id)) remove(index, id, slots);
  for (const batch of batchesOf(documents.filter(({ id }) => !index.slots.has(id)))) {
    await add(index, await readPassages(collection, batch));
  }
  const { items, size } = index.keywords;
  if (items.length <= 2 * size) return index;
  const compact: CollectionIndex = { keywords: emptyIndex(), slots: new Map() };
  const remaining = items.filter((passage) => passage !== undefined);
  await add(compact, remaining);
  return compact;
}

async function add({ keywords, slots }: CollectionIndex, passages: IndexedPassage[]): Promise<void> {
  for (const [at, passage] of passages.entries()) {
    const ofDocument = slots.get(passage.document.id) ?? [];
    ofDocument.push(addToIndex(keywords, passage, termsOf(keywordTextOf(passage))));
    slots.set(passage.document.id, ofDocument);
    if (at % passagesBetweenPauses === passagesBetweenPauses - 1) await pause();
  }
  wantVectors(passages);
}

function remove(index: CollectionIndex, documentId: string, slots: number[]): void {
  for (const slot of slots) {
    const passage = index.keywords.items[slot];
    if (passage) forgetEntry(passage);
    removeFromIndex(index.keywords, slot);
  }
  index.slots.delete(documentId);
}

async function readPassages(collection: string, rows: DocumentRow[]): Promise<IndexedPassage[]> {
  const documents = new Map(
    rows.map(({ id, name, title, date }) => [
      id,
      { id, collection, name, title: title ?? undefined, date: date ?? undefined },
    ]),
  );
  const { rows: passages } = await storePool().query<PassageRow>(
    `SELECT id, "documentId", page, heading, text FROM passages
     WHERE "documentId" = ANY($1) ORDER BY array_position($1, "documentId"), position`,
    [[...documents.keys()]],
  );
  return passages.flatMap(({ id, documentId, page, heading, text: body }) => {
    const document = documents.get(documentId);
    if (!document) return [];
    const { text, hash } = newEntry(withoutTableRules([document.title, heading, body].join(" ")));
    const place = { page: page ?? undefined, heading: heading ?? undefined };
    return { id, document, ...place, body, text, hash, spaceId: undefined, vector: undefined };
  });
}

function withoutTableRules(text: string): string {
  return text.replace(/(?:[|\s]|-{3,})+/g, " ").trim();
}

function* batchesOf(documents: DocumentRow[]): Generator<DocumentRow[]> {
  let batch: DocumentRow[] = [];
  let passages = 0;
  for (const document of documents) {
    batch.push(document);
    passages += document.passageCount;
    if (passages < passagesPerRead) continue;
    yield batch;
    batch = [];
    passages = 0;
  }
  if (batch.length > 0) yield batch;
}
