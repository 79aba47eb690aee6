import type { Evidence, Exhibit } from "@/lib/agent/grounding/evidence";

type Traits = {
  units?: (string | undefined)[];
  stored?: string[][];
  constants?: number[];
  truncated?: boolean;
  sql?: string;
};

/** A result as the sentence check sees it. Its tables are those that its query names. */
export function exhibit(names: string[], rows: (string | null)[][], traits: Traits = {}): Exhibit {
  const { units = [], stored = [], constants = [], truncated = false, sql = "" } = traits;
  const outputs = names.map((_, column) => ({ constant: constants.includes(column), selected: [] }));
  return {
    result: { source: "", rows, truncated, sql, outputs, verified: false },
    columns: names.map((name, column) => ({ name, unit: units[column], stored: stored[column] ?? [] })),
    tables: [...sql.matchAll(/(?:FROM|JOIN) (\w+)/g)].map(([, table = ""]) => [table]),
  };
}

export function evidence(exhibits: Exhibit[], more: Partial<Evidence> = {}): Evidence {
  const none = { calculations: [], texts: [], background: [], shown: [], questions: [], calls: [] };
  return { ...none, exhibits, dates: ["2031-04-10"], ...more };
}
