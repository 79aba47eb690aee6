import type { Query } from "../query";
import type { CheckContext } from "./context";
import type { Finding } from "./finding";
import type { Rule } from "./rule";

export type { CheckContext };

const rules: Record<string, Rule> = {};

/** What is likely to make a valid query's result wrong, errors first. */
export async function check(query: Query, context: CheckContext): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [name, rule] of Object.entries(rules)) {
    for (const problem of await rule(query, context)) findings.push({ rule: name, ...problem });
  }
  return findings;
}
