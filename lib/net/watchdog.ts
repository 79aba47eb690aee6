export type Watchdog = {
  signal: AbortSignal;
  /** Starts the wait again. */
  refresh(): void;
  /** Also ends any request that still listens to the signal. */
  end(): void;
};

/** A signal that aborts with this reason after a silence of that length, or when `stop` does. */
export function watchdog(milliseconds: number, reason: string, stop?: AbortSignal): Watchdog {
  const own = new AbortController();
  const timer = setTimeout(() => own.abort(new Error(reason)), milliseconds);
  return {
    signal: stop ? AbortSignal.any([own.signal, stop]) : own.signal,
    refresh: () => timer.refresh(),
    end() {
      clearTimeout(timer);
      own.abort();
    },
  };
}
