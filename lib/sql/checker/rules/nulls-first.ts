import type { Expression, Query, SortKey } from "../../query";
import { clausesOf, nodesIn, queriesIn } from "../../walk";
import type { RuleContext } from "../budget";
import { findNulls, valuesOf } from "../find-nulls";
import { type Problem, warning } from "../rule";
import { isSameExpression } from "../same-expression";
import { spell } from "../spell";
import { isOneRowPer } from "../uniqueness";

const rankings = ["row_number", "rank", "dense_rank", "ntile", "first_value"];

/** NULL sorts as the largest value in PostgreSQL and the smallest in MySQL, so it can take the top places. */
export async function nullsFirst(root: Query, context: RuleContext): Promise<Problem[]> {
  const isPostgres = context.grant.dialect === "postgres";
  const problems: Problem[] = [];
  for (const query of queriesIn(root)) {
    for (const { expression, descending, nulls } of decidingKeys(query)) {
      if (nulls || descending !== isPostgres || !context.hasTime()) continue;
      if (!(await holdsNull(expression, query, context))) continue;
      const key = spell(expression, context);
      const fix = isPostgres ? "Write DESC NULLS LAST" : `Sort by ${key} IS NULL first`;
      problems.push(
        warning(`Rows where ${key} is NULL sort first and take the top places. ${fix}, or filter them out.`),
      );
    }
  }
  return problems;
}

/** The sort keys that decide which rows are kept or ranked first. */
function decidingKeys(query: Query): SortKey[] {
  const distinctOn = query.kind === "select" ? query.distinctOn : [];
  const isGroupKey = (key: SortKey): boolean => distinctOn.some((group) => isSameExpression(group, key.expression));
  const keys = [
    query.limit && query.orderBy[0],
    distinctOn.length > 0 ? query.orderBy.find((key) => !isGroupKey(key)) : undefined,
    ...nodesIn(clausesOf(query)).map((node) =>
      node.kind === "call" && rankings.includes(node.name) ? node.window?.orderBy[0] : undefined,
    ),
  ];
  return keys.filter((key) => key !== undefined);
}

async function holdsNull(key: Expression, query: Query, context: RuleContext): Promise<boolean> {
  if (query.kind === "select") {
    return !isOneRowPer(query, []) && (await findNulls(valuesOf(key, query), 0, context)) !== "no";
  }
  const index = query.outputs.findIndex(({ expression }) => expression === key);
  const rows = { ...query, orderBy: [], limit: undefined, offset: undefined };
  return index >= 0 && (await findNulls(rows, index, context)) !== "no";
}
