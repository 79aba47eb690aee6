export type Turns = {
  /** Waits for a turn, and gives the function that ends it. Rejects with the signal's reason. */
  take(user: string, signal?: AbortSignal, onQueued?: (place: number) => void): Promise<() => void>;
  resize(size: number): void;
};

type Waiter = { start(): void; onQueued?: (place: number) => void; place?: number };

/** Shares a number of places between users: no one holds more than `perUser`, and those who wait go round-robin. */
export function createTurns(size: number, perUser: number): Turns {
  const held = new Map<string, number>();
  const waiting = new Map<string, Set<Waiter>>();
  let running = 0;
  let isWatched = false;

  function serve(): void {
    for (const [user, queue] of waiting) {
      if (running >= size) break;
      if ((held.get(user) ?? 0) >= perUser) continue;
      const [first] = queue;
      waiting.delete(user);
      if (!first) continue;
      queue.delete(first);
      if (queue.size > 0) waiting.set(user, queue);
      running++;
      held.set(user, (held.get(user) ?? 0) + 1);
      first.start();
    }
    for (const [index, waiter] of isWatched ? line().entries() : []) {
      if (waiter.place === index + 1) continue;
      waiter.place = index + 1;
      waiter.onQueued?.(waiter.place);
    }
  }

  /** A round takes one of each user's waiters, and last those of users who hold a place now. */
  function line(): Waiter[] {
    const ranked = [...waiting].flatMap(([user, queue]) =>
      [...queue].map((waiter, round) => ({ waiter, rank: 2 * round + Number(held.has(user)) })),
    );
    return ranked.sort((a, b) => a.rank - b.rank).map(({ waiter }) => waiter);
  }

  function end(user: string): void {
    running--;
    const count = (held.get(user) ?? 1) - 1;
    if (count > 0) held.set(user, count);
    else held.delete(user);
    // Whoever has just had a turn goes to the back.
    const queue = waiting.get(user);
    if (queue && waiting.delete(user)) waiting.set(user, queue);
    serve();
  }

  return {
    take: (user, signal, onQueued) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        const queue = waiting.get(user) ?? new Set();
        const leave = (): void => {
          queue.delete(waiter);
          reject(signal?.reason);
          serve();
        };
        const start = (): void => {
          signal?.removeEventListener("abort", leave);
          resolve(() => end(user));
        };
        isWatched ||= onQueued !== undefined;
        const waiter: Waiter = { start, onQueued };
        signal?.addEventListener("abort", leave, { once: true });
        waiting.set(user, queue.add(waiter));
        serve();
      }),
    resize(next) {
      size = next;
    },
  };
}
