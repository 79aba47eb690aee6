/** An inverted index that can grow and shrink. An item keeps its slot, and a removed one leaves the slot empty. */
export type KeywordIndex<T> = {
  items: (T | undefined)[];
  lengths: number[];
  /** By term: a slot, how often the term occurs there, the next slot, and so on. */
  postings: Map<string, number[]>;
  size: number;
  totalLength: number;
};

export type Tuning = { saturation: number; lengthPenalty: number };

const usualTuning: Tuning = { saturation: 1.2, lengthPenalty: 0.75 };

/**
 * BM25 scores, by index and slot. How rare a term is is counted over these indexes alone, so that nothing which the
 * caller left out can sway a score.
 */
export function scoreKeywords<T>(indexes: KeywordIndex<T>[], terms: string[], tuning = usualTuning): Float32Array[] {
  const { saturation, lengthPenalty } = tuning;
  const size = indexes.reduce((sum, index) => sum + index.size, 0);
  const meanLength = indexes.reduce((sum, index) => sum + index.totalLength, 0) / size;
  const weights = [...new Set(terms)].map((term) => ({ term, weight: rarity(holders(indexes, term), size) }));
  return indexes.map(({ items, lengths, postings }) => {
    const scores = new Float32Array(items.length);
    for (const { term, weight } of weights) {
      const list = postings.get(term) ?? [];
      for (let at = 0; at < list.length; at += 2) {
        const slot = list[at] as number;
        const count = list[at + 1] as number;
        if (items[slot] === undefined) continue;
        const damping = saturation * (1 - lengthPenalty + (lengthPenalty * (lengths[slot] as number)) / meanLength);
        scores[slot] = (scores[slot] as number) + (weight * count * (saturation + 1)) / (count + damping);
      }
    }
    return scores;
  });
}

export function emptyIndex<T>(): KeywordIndex<T> {
  return { items: [], lengths: [], postings: new Map(), size: 0, totalLength: 0 };
}

export function indexOf<T>(items: T[], termsOfItem: (item: T) => string[]): KeywordIndex<T> {
  const index = emptyIndex<T>();
  for (const item of items) addToIndex(index, item, termsOfItem(item));
  return index;
}

/** Returns the item's slot. */
export function addToIndex<T>(index: KeywordIndex<T>, item: T, terms: string[]): number {
  const slot = index.items.push(item) - 1;
  index.lengths.push(terms.length);
  index.size += 1;
  index.totalLength += terms.length;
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

/** How many items hold the term. */
export function holders<T>(indexes: KeywordIndex<T>[], term: string): number {
  let count = 0;
  for (const { items, postings } of indexes) {
    const list = postings.get(term) ?? [];
    for (let at = 0; at < list.length; at += 2) if (items[list[at] as number] !== undefined) count += 1;
  }
  return count;
}

export function rarity(holding: number, size: number): number {
  return Math.log(1 + (size - holding + 0.5) / (holding + 0.5));
}
