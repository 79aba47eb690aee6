import { type Entry, sharedEntry } from "./entry";
import { type Meaning, similarities } from "./meaning";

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

/** From here on, a text is about the same thing as the query. */
export const closeEnough = 0.35;

/** From 0, as close to the query as an unrelated text, to 1. NaN where that is not known yet. */
export function closenessOf(entries: (Entry | undefined)[], meaning: Meaning | undefined): Float32Array {
  const baselines = similarities(unrelatedTexts.map(sharedEntry), meaning);
  const baseline = baselines.reduce((sum, cosine) => sum + cosine) / baselines.length;
  return similarities(entries, meaning).map((cosine) => (cosine - baseline) / (1 - baseline));
}
