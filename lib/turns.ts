export type Turns = {
  /** Waits for a turn, and gives the function that ends it. Rejects with the signal's reason. */
  take(user: string, signal?: AbortSignal): Promise<() => void>;
};

/** Shares a number of places between users: no one holds more than `perUser`, and those who wait go round-robin. */
export function createTurns(size: number, perUser: number): Turns {
  const held = new Map<string, number>();
  const waiting = new Map<string, Set<() => void>>();
  let free = size;

  function serve(): void {
    for (const [user, queue] of waiting) {
      if (free === 0) return;
      if ((held.get(user) ?? 0) >= perUser) continue;
      const [start] = queue;
      waiting.delete(user);
      if (!start) continue;
      queue.delete(start);
      if (queue.size > 0) waiting.set(user, queue);
      free--;
      held.set(user, (held.get(user) ?? 0) + 1);
      start();
    }
  }

  function end(user: string): void {
    free++;
    const count = (held.get(user) ?? 1) - 1;
    if (count > 0) held.set(user, count);
    else held.delete(user);
    // Whoever has just had a turn goes to the back.
    const queue = waiting.get(user);
    if (queue && waiting.delete(user)) waiting.set(user, queue);
    serve();
  }

  return {
    take: (user, signal) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        const queue = waiting.get(user) ?? new Set();
        const leave = (): void => {
          queue.delete(start);
          reject(signal?.reason);
        };
        const start = (): void => {
          signal?.removeEventListener("abort", leave);
          resolve(() => end(user));
        };
        signal?.addEventListener("abort", leave, { once: true });
        waiting.set(user, queue.add(start));
        serve();
      }),
  };
}
