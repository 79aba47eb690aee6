import type { CheckContext } from "./context";

export type RuleContext = CheckContext & {
  /** A rule whose work grows faster than the query asks before each suspect, and passes over it if not. */
  hasTime(): boolean;
};

const maxProbes = 8;
const maxFailures = 2;
/** A usual check takes a millisecond. This is for a query that is built to keep the server busy. */
const maxWorkMs = 1000;

/** Bounds what one check costs the database and the server. Past the budget, a probe answers as if it had timed out. */
export function withBudget(context: CheckContext): RuleContext & { wasCutShort(): boolean } {
  const answers = new Map<string, (string | null)[][] | undefined>();
  let failures = 0;
  let deadline = performance.now() + maxWorkMs;
  let isCutShort = false;

  async function offTheClock<T>(waiting: () => Promise<T>): Promise<T> {
    const left = deadline - performance.now();
    const value = await waiting();
    deadline = performance.now() + left;
    return value;
  }

  return {
    grant: context.grant,
    mustFilterOn: context.mustFilterOn,
    storedValues: (table, column) => offTheClock(() => context.storedValues(table, column)),
    async probe(sql) {
      if (answers.has(sql) || answers.size >= maxProbes || failures >= maxFailures) return answers.get(sql);
      const rows = await offTheClock(() => context.probe(sql));
      answers.set(sql, rows);
      if (!rows) failures++;
      return rows;
    },
    hasTime() {
      isCutShort ||= performance.now() > deadline;
      return !isCutShort;
    },
    wasCutShort: () => isCutShort,
  };
}
