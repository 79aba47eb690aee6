import { rarity, type Weights } from "../keyword-index";
import { highest, keywordScale, raise } from "../scores";
import { keptTermsOf, termsOf } from "../terms";
import type { TableIndex } from "./table-index";

/** How much of the question each table's words cover, from 0 to about 1. */
export type WordMatch = {
  alone: Float32Array;
  /** Together with the tables that it joins, each word counted once. */
  joined: Float32Array;
  /** Together with its whole schema, by the schema's number. */
  schema: Float32Array;
};

const throughJoin = 0.8;

/** `noted` holds more words for some tables, by slot. */
export function matchWords(query: string, index: TableIndex, noted: [slot: number, text: string][]): WordMatch {
  const { tables, neighbours, schemas } = index;
  const blank = (): Float32Array => new Float32Array(tables.length);
  const match: WordMatch = { alone: blank(), joined: blank(), schema: blank() };
  const weights: Weights = new Map();
  for (const [term, strengths] of holdersOf(query, index, noted)) {
    const weight = rarity(strengths.size, tables.length);
    weights.set(term, weight);
    const joined = blank();
    const schema = blank();
    for (const [slot, strength] of strengths) {
      match.alone[slot] = (match.alone[slot] as number) + weight * strength;
      raise(joined, slot, strength);
      raise(schema, schemas[slot] as number, strength);
      for (const neighbour of neighbours[slot] ?? []) raise(joined, neighbour, throughJoin * strength);
    }
    addTo(match.joined, joined, weight);
    addTo(match.schema, schema, weight);
  }
  const scale = keywordScale(highest(match.schema), weights);
  const scaled = (scores: Float32Array): Float32Array => scores.map((score) => score / scale);
  return { alone: scaled(match.alone), joined: scaled(match.joined), schema: scaled(match.schema) };
}

/** By the query's term, its strength in each table that has it. */
function holdersOf(query: string, index: TableIndex, noted: [number, string][]): Map<string, Map<number, number>> {
  const terms = [...termsOf(query), ...compoundsOf(query).filter((term) => index.postings.has(term))];
  const holders = new Map([...new Set(terms)].slice(0, 200).map((term) => [term, new Map<number, number>()]));
  for (const [term, strengths] of holders) {
    const list = index.postings.get(term) ?? [];
    for (let at = 0; at < list.length; at += 2) strengths.set(list[at] as number, list[at + 1] as number);
  }
  for (const [slot, text] of noted) {
    for (const term of keptTermsOf(text)) {
      const strengths = holders.get(term);
      strengths?.set(slot, Math.max(1, strengths.get(slot) ?? 0));
    }
  }
  return holders;
}

/** "Unit prices" is also `unitprice`, which is what PostgreSQL makes of an unquoted UnitPrice. */
function compoundsOf(query: string): string[] {
  const words = query.toLowerCase().match(/[a-z]+/g) ?? [];
  return words.slice(1).flatMap((word, at) => termsOf(words[at] + word));
}

function addTo(sums: Float32Array, scores: Float32Array, weight: number): void {
  for (let slot = 0; slot < sums.length; slot += 1) {
    sums[slot] = (sums[slot] as number) + weight * (scores[slot] as number);
  }
}
