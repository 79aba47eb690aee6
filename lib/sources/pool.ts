import { createTurns } from "@/lib/turns";
import type { Connection } from "./adapter";

export type Pool<C extends Connection = Connection> = {
  /** The signal ends only the wait for a connection. */
  use<T>(user: string, signal: AbortSignal | undefined, work: (connection: C) => Promise<T>): Promise<T>;
  /** Closes the idle connections now, and the others when their work is done. */
  close(): void;
};

const idleMs = 30_000;

/** The drivers' own pools serve first come, first served, so one user's slow queries would starve everyone else. */
export function createPool<C extends Connection>(connect: () => Promise<C>, size = 10, perUser = 4): Pool<C> {
  const turns = createTurns(size, perUser);
  const idle = new Map<C, NodeJS.Timeout>();
  let isClosed = false;

  function drop(connection: C): void {
    clearTimeout(idle.get(connection));
    idle.delete(connection);
    connection.close();
  }

  function takeIdle(): C | undefined {
    const connection = [...idle.keys()].findLast((candidate) => candidate.isOpen());
    if (!connection) return undefined;
    clearTimeout(idle.get(connection));
    idle.delete(connection);
    return connection;
  }

  function giveBack(connection: C): void {
    if (!isClosed && connection.isOpen()) {
      idle.set(connection, setTimeout(() => drop(connection), idleMs).unref());
      return;
    }
    // What broke one connection has often broken the idle ones too, without a word.
    for (const suspect of [connection, ...idle.keys()]) drop(suspect);
  }

  return {
    async use(user, signal, work) {
      const endTurn = await turns.take(user, signal);
      let connection: C | undefined;
      try {
        connection = takeIdle() ?? (await connect());
        return await work(connection);
      } finally {
        if (connection) giveBack(connection);
        endTurn();
      }
    },
    close() {
      isClosed = true;
      for (const connection of idle.keys()) drop(connection);
    },
  };
}
