import type { Entry } from "./entry";
import {
  type KeywordIndex,
  lengthOf,
  meanLengthOf,
  saturated,
  scoreKeywords,
  type Weights,
  weightsOf,
} from "./keyword-index";
import { type Meaning, similarities } from "./meaning";
import { bestSlots, highest, keywordScale, standings } from "./scores";
import { termsOf } from "./terms";

export type Scored<T> = { item: T; score: number };

const meaningShare = 0.3;
const phraseWeight = 0.7;
const candidates = 100;

/** The best passages of these indexes. Words and meaning pick the candidates, and the query's phrases reorder them. */
export function rankPassages<T extends Entry>(
  query: string,
  meaning: Meaning | undefined,
  indexes: KeywordIndex<T>[],
  { limit, textOf }: { limit: number; textOf: (item: T) => string },
): Scored<T>[] {
  const items = ([] as (T | undefined)[]).concat(...indexes.map((index) => index.items));
  const terms = termsOf(query);
  const weights = weightsOf(indexes, terms);
  const keywords = scoreKeywords(indexes, weights);
  const closeness = standings(similarities(items, meaning));
  const slots = bestSlots(fused(keywords, closeness, weights), Math.max(candidates, limit));

  const phrases = phrasesOf(terms, weights);
  const meanLength = meanLengthOf(indexes);
  const withPhrases = Float32Array.from(slots, (slot) => {
    const bonus = phraseScore(termsOf(textOf(items[slot] as T)), phrases, meanLength);
    return (keywords[slot] as number) + phraseWeight * bonus;
  });
  const theirCloseness = Float32Array.from(slots, (slot) => closeness[slot] as number);
  const scores = fused(withPhrases, theirCloseness, weights);
  return bestSlots(scores, limit).map((at) => ({ item: items[slots[at] as number] as T, score: scores[at] as number }));
}

/** A passage that has no vector yet is judged by its words alone. */
function fused(keywords: Float32Array, closeness: Float32Array, weights: Weights): Float32Array {
  const scale = keywordScale(highest(keywords), weights);
  return keywords.map((score, slot) => {
    const close = closeness[slot] as number;
    return Number.isNaN(close) ? score / scale : ((1 - meaningShare) * score) / scale + meaningShare * close;
  });
}

/** Each two neighbouring terms of the query. They are rarer together than either is alone. */
function phrasesOf(terms: string[], weights: Weights): Weights {
  const weightOf = (term = ""): number => weights.get(term) ?? 0;
  return new Map(
    terms.slice(1).map((term, at) => [`${terms[at]} ${term}`, Math.max(weightOf(terms[at]), weightOf(term))]),
  );
}

function phraseScore(terms: string[], phrases: Weights, meanLength: number): number {
  const counts = new Map<string, number>();
  for (let at = 1; at < terms.length; at += 1) {
    const phrase = `${terms[at - 1]} ${terms[at]}`;
    if (phrases.has(phrase)) counts.set(phrase, (counts.get(phrase) ?? 0) + 1);
  }
  const length = lengthOf(terms) / meanLength;
  return [...counts].reduce((sum, [phrase, count]) => sum + (phrases.get(phrase) ?? 0) * saturated(count, length), 0);
}
