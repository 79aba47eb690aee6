import { isFigure } from "./terms";

/** An inverted index that can grow and shrink. An item keeps its slot, and a removed one leaves the slot empty. */
export type KeywordIndex<T> = {
  items: (T | undefined)[];
  /** In words. Figures do not count, or a table of numbers would lose to any sentence that names its heading. */
  lengths: number[];
  /** By term: a slot, how often the term occurs there, the next slot, and so on. */
  postings: Map<string, number[]>;
  size: number;
  totalLength: number;
};

/** The query's terms, each with its weight. */
export type Weights = Map<string, number>;

const saturation = 1.2;
const lengthPenalty = 0.75;

/** How rare each term is, counted over these indexes alone: nothing that the caller left out can sway a score. */
export function weightsOf<T>(indexes: KeywordIndex<T>[], terms: string[]): Weights {
  const size = indexes.reduce((sum, index) => sum + index.size, 0);
  return new Map([...new Set(terms)].map((term) => [term, rarity(holders(indexes, term), size)]));
}

/** BM25 scores: those of the first index's slots, then those of the second's, and so on. */
export function scoreKeywords<T>(indexes: KeywordIndex<T>[], weights: Weights): Float32Array {
  const scores = new Float32Array(indexes.reduce((sum, index) => sum + index.items.length, 0));
  const meanLength = meanLengthOf(indexes);
  let offset = 0;
  for (const { items, lengths, postings } of indexes) {
    for (const [term, weight] of weights) {
      const list = postings.get(term) ?? [];
      for (let at = 0; at < list.length; at += 2) {
        const slot = list[at] as number;
        if (items[slot] === undefined) continue;
        const score = weight * saturated(list[at + 1] as number, (lengths[slot] as number) / meanLength);
        scores[offset + slot] = (scores[offset + slot] as number) + score;
      }
    }
    offset += items.length;
  }
  return scores;
}

export function emptyIndex<T>(): KeywordIndex<T> {
  return { items: [], lengths: [], postings: new Map(), size: 0, totalLength: 0 };
}

/** Returns the item's slot. */
export function addToIndex<T>(index: KeywordIndex<T>, item: T, terms: string[]): number {
  const slot = index.items.push(item) - 1;
  const length = lengthOf(terms);
  index.lengths.push(length);
  index.size += 1;
  index.totalLength += length;
  for (const term of terms) {
    const list = index.postings.get(term);
    if (!list) index.postings.set(term, [slot, 1]);
    else if (list[list.length - 2] === slot) list[list.length - 1] = (list[list.length - 1] as number) + 1;
    else list.push(slot, 1);
  }
  return slot;
}

export function removeFromIndex<T>(index: KeywordIndex<T>, slot: number): void {
  index.items[slot] = undefined;
  index.size -= 1;
  index.totalLength -= index.lengths[slot] ?? 0;
}

export function rarity(holding: number, size: number): number {
  return Math.log(1 + (size - holding + 0.5) / (holding + 0.5));
}

/** What `count` occurrences are worth, in a text that is `relativeLength` times as long as the mean. */
export function saturated(count: number, relativeLength: number): number {
  return (count * (saturation + 1)) / (count + saturation * (1 - lengthPenalty + lengthPenalty * relativeLength));
}

export function lengthOf(terms: string[]): number {
  return terms.reduce((length, term) => (isFigure(term) ? length : length + 1), 1);
}

export function meanLengthOf<T>(indexes: KeywordIndex<T>[]): number {
  const size = indexes.reduce((sum, index) => sum + index.size, 0);
  return indexes.reduce((sum, index) => sum + index.totalLength, 0) / size;
}

function holders<T>(indexes: KeywordIndex<T>[], term: string): number {
  let count = 0;
  for (const { items, postings } of indexes) {
    const list = postings.get(term) ?? [];
    for (let at = 0; at < list.length; at += 2) if (items[list[at] as number] !== undefined) count += 1;
  }
  return count;
}
