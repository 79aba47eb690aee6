import type { Actor } from "@/lib/access/actor";
import { audited, type Entry } from "@/lib/audit/record";
import { grantsFor } from "@/lib/sandbox/grants";
import { meaningOf, mustStayLocal } from "@/lib/search/meaning";
import { rankPassages } from "@/lib/search/rank-passages";
import type { Collection } from "@/lib/store/generated/client";
import { collectionIndexOf, keywordTextOf } from "./collection-index";
import { searchableCollections } from "./collections";
import type { Passage } from "./passage";
import { askRetriever } from "./retriever";

export type PassageSearch = {
  actor: Actor;
  query: string;
  /** Left out, all that the actor may read. A name that they may not read is passed over, like an unknown one. */
  collections?: string[];
  limit: number;
  runId?: string;
  signal?: AbortSignal;
};

/** The passages that best answer the query, among those that the actor may read. */
export async function searchPassages(search: PassageSearch): Promise<Passage[]> {
  const { actor, query, runId } = search;
  const granted = await searchableCollections(actor);
  const collections = granted.filter(({ name }) => search.collections?.includes(name) ?? true);
  const details = { tool: "search_documents", query, collections: collections.map(({ name }) => name) };
  const entry: Entry = { actor, kind: "tool", runId, details };
  return audited(entry, () => searchAll(collections, search), describe);
}

/** A retriever that fails is an error even if others answered: "the documents do not say" would be untrue. */
async function searchAll(collections: Collection[], search: PassageSearch): Promise<Passage[]> {
  const stored = collections.filter(({ retrieverUrl }) => !retrieverUrl);
  const retrievers = collections.filter(({ retrieverUrl }) => retrieverUrl);
  const lists = await Promise.all([
    searchStored(stored, search),
    ...retrievers.map((collection) => askRetriever(collection, search)),
  ]);
  if (retrievers.length === 0) return lists.flat();
  // Two systems' scores cannot be compared, so their lists take turns.
  const byPlace = lists.flatMap((list) => list.map((passage, place) => ({ ...passage, score: 1 / (place + 1) })));
  return byPlace.sort((a, b) => b.score - a.score).slice(0, search.limit);
}

async function searchStored(collections: Collection[], search: PassageSearch): Promise<Passage[]> {
  if (collections.length === 0) return [];
  const { actor, query, limit } = search;
  const isLocal = await mustStayLocal(async () => (await grantsFor(actor)).map(({ source }) => source));
  const [meaning, indexes] = await Promise.all([
    isLocal ? undefined : meaningOf(query, search),
    Promise.all(collections.map(collectionIndexOf)),
  ]);
  const keywords = indexes.map((index) => index.keywords);
  return rankPassages(query, meaning, keywords, { limit, textOf: keywordTextOf }).map(({ item, score }) => {
    const { collection, name, title, date } = item.document;
    const { id, page, heading, body } = item;
    return { id, collection, document: name, title, date, page, heading, text: body, score };
  });
}

function describe(passages: Passage[]): Entry["details"] {
  const documents = new Set(passages.map(({ collection, document }) => `${collection}/${document}`));
  return { passages: passages.length, documents: [...documents] };
}
