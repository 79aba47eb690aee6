import type { Asker } from "@/lib/models/embeddings/embedder";
import { sharedEntry } from "./entry";
import { addToIndex, emptyIndex, scoreKeywords, weightsOf } from "./keyword-index";
import { type Meaning, meaningOf, similarities } from "./meaning";
import { bestSlots, highest, keywordScale } from "./scores";
import { isFigure, keptTermsOf, termsOf } from "./terms";

/** How close a query is to these shows what "unrelated" looks like, whichever model is in use. */
export const unrelatedTexts = [
  "The cat slept on the windowsill all afternoon.",
  "A recipe for lemon cake with almonds",
  "Good morning, how are you?",
  "How volcanoes and glaciers shape mountains",
  "Violin lessons for beginners",
  "Notes, questions and answers on various topics",
  "古代诗歌中的月亮与思乡",
  "周末和朋友去公园散步",
];

const relatedByMeaning = 0.35;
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

  const closeness = closenessOf(texts, words.length > 0 ? await meaningOf(query, asker) : undefined);
  const floor = Math.max(relatedByMeaning, highest(closeness) - nearTheClosest);
  const scores = keywords.map((score, slot) => {
    const close = closeness[slot] as number;
    if (Number.isNaN(close)) return score / scale;
    return score > 0 || close >= floor ? score / scale / 2 + Math.max(0, close) : 0;
  });
  return bestSlots(scores, limit).map((slot) => ({ item: items[slot] as T, score: scores[slot] as number }));
}

/** From 0, as close as an unrelated text, to 1. NaN where that is not known yet. */
function closenessOf(texts: string[], meaning: Meaning | undefined): Float32Array {
  if (!meaning) return new Float32Array(texts.length).fill(Number.NaN);
  const baselines = similarities(unrelatedTexts.map(sharedEntry), meaning);
  const baseline = baselines.reduce((sum, cosine) => sum + cosine) / baselines.length;
  return similarities(texts.map(sharedEntry), meaning).map((cosine) => (cosine - baseline) / (1 - baseline));
}
