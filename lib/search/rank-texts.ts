import type { Asker } from "@/lib/models/embeddings/embedder";
import { closeEnough, closenessOf } from "./closeness";
import { sharedEntry } from "./entry";
import { addToIndex, emptyIndex, scoreKeywords, weightsOf } from "./keyword-index";
import { meaningOf } from "./meaning";
import { bestSlots, highest, keywordScale } from "./scores";
import { isFigure, keptTermsOf, termsOf } from "./terms";

const nearTheClosest = 0.1;

/** The items that share a word with the query or are close to it in meaning, best first. Pass only what the asker may see. */
export async function rankTexts<T>(
  query: string,
  items: T[],
  textOf: (item: T) => string,
  { limit, ...asker }: Asker & { limit: number },
): Promise<{ item: T; score: number }[]> {
  if (items.length === 0) return [];
  const texts = items.map(textOf);
  const index = emptyIndex<string>();
  for (const text of texts) addToIndex(index, text, keptTermsOf(text));
  // A year or an amount in common says nothing about the subject.
  const words = termsOf(query).filter((term) => !isFigure(term));
  const weights = weightsOf([index], words);
  const keywords = scoreKeywords([index], weights);
  const scale = keywordScale(highest(keywords), weights);

  const closeness = closenessOf(texts.map(sharedEntry), words.length > 0 ? await meaningOf(query, asker) : undefined);
  const floor = Math.max(closeEnough, highest(closeness) - nearTheClosest);
  const scores = keywords.map((score, slot) => {
    const close = closeness[slot] as number;
    if (Number.isNaN(close)) return score / scale;
    return score > 0 || close >= floor ? score / scale / 2 + Math.max(0, close) : 0;
  });
  return bestSlots(scores, limit).map((slot) => ({ item: items[slot] as T, score: scores[slot] as number }));
}
