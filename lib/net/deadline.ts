/**
 * A signal that aborts after the time, or when `stop` does. `AbortSignal.timeout` will not do: inside `AbortSignal.any`,
 * Node 20 can collect it before it fires.
 */
export function deadline(milliseconds: number, stop?: AbortSignal): AbortSignal {
  const timer = new AbortController();
  setTimeout(() => timer.abort(new Error(`no answer came in ${milliseconds / 1000} seconds`)), milliseconds).unref();
  return stop ? AbortSignal.any([timer.signal, stop]) : timer.signal;
}
