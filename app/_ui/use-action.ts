import { useState } from "react";

export type Action<Args extends unknown[]> = {
  /** Never rejects: a failure goes to `error`. */
  run: (...args: Args) => Promise<void>;
  busy: boolean;
  error: unknown;
  reset: () => void;
};

/** The busy and failed states of something that a button or a form starts. */
export function useAction<Args extends unknown[]>(action: (...args: Args) => Promise<unknown>): Action<Args> {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<unknown>();

  async function run(...args: Args): Promise<void> {
    setBusy(true);
    setError(undefined);
    try {
      await action(...args);
    } catch (failure) {
      setError(failure);
    } finally {
      setBusy(false);
    }
  }

  return { run, busy, error, reset: () => setError(undefined) };
}
