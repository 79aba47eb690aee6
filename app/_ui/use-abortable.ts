import { useEffect, useRef } from "react";

type Abortable = { start: () => AbortSignal; abort: () => void };

/** Signals for one request at a time. Starting another, or leaving the page, aborts the one before. */
export function useAbortable(): Abortable {
  const latest = useRef<AbortController>(undefined);
  useEffect(() => () => latest.current?.abort(), []);

  function abort(): void {
    latest.current?.abort();
  }

  function start(): AbortSignal {
    abort();
    latest.current = new AbortController();
    return latest.current.signal;
  }

  return { start, abort };
}
