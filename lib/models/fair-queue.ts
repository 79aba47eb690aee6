export type Ticket = { user: string; signal?: AbortSignal; onQueued?: (place: number) => void };
type Waiter = Ticket & { round: number; place?: number; start: () => void };

/**
 * Lets a few calls run at once. Those that wait are served in rounds, one call of each user to a round, so that
 * someone who sends fifty questions delays a colleague by one call and not by fifty.
 */
export class FairQueue {
  private running = 0;
  private round = 0;
  private readonly waiting: Waiter[] = [];

  constructor(public slots: number) {}

  async run<T>(ticket: Ticket, work: () => Promise<T>): Promise<T> {
    await this.turnOf(ticket);
    try {
      return await work();
    } finally {
      this.running -= 1;
      this.advance();
    }
  }

  private turnOf(ticket: Ticket): Promise<void> {
    const { user, signal } = ticket;
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.splice(this.waiting.indexOf(waiter), 1);
        reject(signal?.reason);
        this.advance();
      };
      const start = (): void => {
        signal?.removeEventListener("abort", leave);
        resolve();
      };
      const round = (this.waiting.findLast((other) => other.user === user)?.round ?? this.round) + 1;
      const waiter: Waiter = { ...ticket, round, start };
      this.waiting.splice(this.waiting.findLastIndex((other) => other.round <= round) + 1, 0, waiter);
      signal?.addEventListener("abort", leave, { once: true });
      this.advance();
    });
  }

  private advance(): void {
    for (const waiter of this.waiting.splice(0, Math.max(0, this.slots - this.running))) {
      this.running += 1;
      this.round = waiter.round;
      waiter.start();
    }
    for (const [index, waiter] of this.waiting.entries()) {
      if (waiter.place === index + 1) continue;
      waiter.place = index + 1;
      waiter.onQueued?.(waiter.place);
    }
  }
}
