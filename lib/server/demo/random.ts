export type Random = {
  between(low: number, high: number): number;
  /** A whole number, both ends included. */
  integer(low: number, high: number): number;
  chance(probability: number): boolean;
  /** One of the items; `weight` makes some likelier than others. */
  pick<T>(items: readonly T[], weight?: (item: T) => number): T;
};

/** The same seed gives the same numbers on every machine, which `Math.random` cannot. */
export function seededRandom(seed: number): Random {
  let state = seed;
  const next = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  return {
    between: (low, high) => low + next() * (high - low),
    integer: (low, high) => low + Math.floor(next() * (high - low + 1)),
    chance: (probability) => next() < probability,
    pick: (items, weight) => {
      const item = weight ? weighted(items, weight, next()) : items[Math.floor(next() * items.length)];
      if (item === undefined) throw new Error("There is nothing to pick from.");
      return item;
    },
  };
}

function weighted<T>(items: readonly T[], weight: (item: T) => number, fraction: number): T | undefined {
  let left = fraction * items.reduce((sum, item) => sum + weight(item), 0);
  for (const item of items) {
    left -= weight(item);
    if (left <= 0) return item;
  }
  return items.at(-1);
}
