import type { Query } from "../query";
import { withBudget } from "./budget";
import type { CheckContext } from "./context";
import type { Finding } from "./finding";
import type { Rule } from "./rule";
import { andOrPrecedence } from "./rules/and-or-precedence";
import { calendarOrder } from "./rules/calendar-order";
import { countOuterJoin } from "./rules/count-outer-join";
import { fanOut } from "./rules/fan-out";
import { integerDivision } from "./rules/integer-division";
import { leftJoinWhere } from "./rules/left-join-where";
import { literalMismatch } from "./rules/literal-mismatch";
import { missingJoinCondition } from "./rules/missing-join-condition";
import { mustFilterOn } from "./rules/must-filter-on";
import { notInNull } from "./rules/not-in-null";
import { nullComparison } from "./rules/null-comparison";
import { nullsFirst } from "./rules/nulls-first";
import { overGrouping } from "./rules/over-grouping";
import { shareDenominator } from "./rules/share-denominator";
import { timestampRange } from "./rules/timestamp-range";
import { unionDedup } from "./rules/union-dedup";
import { wrongJoinKey } from "./rules/wrong-join-key";

export type { CheckContext };

/** In the order in which they draw on the budget of probes. */
export const rules: Record<string, Rule> = {
  "not-in-null": notInNull,
  "null-comparison": nullComparison,
  "missing-join-condition": missingJoinCondition,
  "wrong-join-key": wrongJoinKey,
  "fan-out": fanOut,
  "integer-division": integerDivision,
  "timestamp-range": timestampRange,
  "left-join-where": leftJoinWhere,
  "count-outer-join": countOuterJoin,
  "nulls-first": nullsFirst,
  "union-dedup": unionDedup,
  "and-or-precedence": andOrPrecedence,
  "share-denominator": shareDenominator,
  "over-grouping": overGrouping,
  "calendar-order": calendarOrder,
  "must-filter-on": mustFilterOn,
  "literal-mismatch": literalMismatch,
};

const maxFindings = 10;
const tooLarge: Finding = {
  rule: "too-large",
  severity: "warning",
  message: "The query is too large to be checked in full. Split it into smaller ones.",
};

/** What is likely to make a valid query's result wrong, errors first. */
export async function check(query: Query, context: CheckContext): Promise<Finding[]> {
  const budgeted = withBudget(context);
  const findings = new Map<string, Finding>();
  for (const [rule, run] of Object.entries(rules)) {
    for (const problem of await run(query, budgeted)) findings.set(problem.message, { rule, ...problem });
  }
  const all = [...(budgeted.wasCutShort() ? [tooLarge] : []), ...findings.values()];
  const rank = ({ severity }: Finding): number => (severity === "error" ? 0 : 1);
  return all.sort((one, other) => rank(one) - rank(other)).slice(0, maxFindings);
}
