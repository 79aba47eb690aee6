import type { Actor } from "@/lib/access/actor";
import { scoreKeywords, weightsOf } from "@/lib/search/keyword-index";
import { bestSlots } from "@/lib/search/scores";
import { termsOf } from "@/lib/search/terms";
import { collectionIndexOf, keywordTextOf } from "./collection-index";
import { searchableCollections } from "./collections";

/** Those of the terms that are in the best passage for them, of all that the actor may read. No retriever is asked. */
export async function sharedTerms(actor: Actor, terms: string[]): Promise<string[]> {
  const stored = (await searchableCollections(actor)).filter(({ retrieverUrl }) => !retrieverUrl);
  const indexes = (await Promise.all(stored.map(collectionIndexOf))).map(({ keywords }) => keywords);
  let [slot = -1] = bestSlots(scoreKeywords(indexes, weightsOf(indexes, terms)), 1);
  for (const { items } of indexes) {
    const passage = items[slot];
    if (passage) {
      const held = new Set(termsOf(keywordTextOf(passage)));
      return terms.filter((term) => held.has(term));
    }
    slot -= items.length;
  }
  return [];
}
