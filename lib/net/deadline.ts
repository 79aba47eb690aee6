/** A signal that aborts when `stop` does, or after the time with a reason that names it. */
export function deadline(milliseconds: number, stop?: AbortSignal): AbortSignal {
  const timer = new AbortController();
  setTimeout(() => timer.abort(new Error(`no answer came in ${milliseconds / 1000} seconds`)), milliseconds).unref();
  return stop ? AbortSignal.any([timer.signal, stop]) : timer.signal;
}
