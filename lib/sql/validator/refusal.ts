export type RefusalRule =
  | "too-large"
  | "syntax"
  | "not-a-select"
  | "unsupported"
  | "unknown-table"
  | "unknown-column"
  | "ambiguous-name"
  | "function"
  | "operator"
  | "type"
  | "policy";

export type Refusal = { rule: RefusalRule; message: string; hint?: string };

/** Leaves the walk at any depth. `attempt` turns it back into a value. */
export function refuse(rule: RefusalRule, message: string, hint?: string): never {
  const refusal: Refusal = hint === undefined ? { rule, message } : { rule, message, hint };
  throw Object.assign(new Error(message), { refusal });
}

export function unsupported(what: string, hint?: string): never {
  return refuse("unsupported", `${what} is not allowed.`, hint);
}

export function refuseStatement(): never {
  return refuse("not-a-select", "Only a single SELECT statement may run.", "Send one query that only reads.");
}

export function attempt<T extends { ok: true }>(work: () => T): T | { ok: false; refusal: Refusal } {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && "refusal" in error) return { ok: false, refusal: error.refusal as Refusal };
    throw error;
  }
}
