import type { Asker } from "@/lib/models/embeddings/embedder";
import { indexOf, scoreKeywords } from "./keyword-index";
import { termsOf } from "./terms";

/** The items that are related to the query, best first. Pass only what the asker may see. */
export async function rankTexts<T>(
  query: string,
  items: T[],
  textOf: (item: T) => string,
  { limit }: Asker & { limit: number },
): Promise<{ item: T; score: number }[]> {
  const [scores] = scoreKeywords([indexOf(items, (item) => termsOf(textOf(item)))], termsOf(query));
  return items
    .map((item, slot) => ({ item, score: scores?.[slot] ?? 0 }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
}
