import type { Expression, Query } from "../../query";
import type { RuleContext } from "../budget";
import { allOf, selectOf } from "../build";
import { choicesOf, isNullLiteral, withoutCasts } from "../expressions";
import { findNulls } from "../find-nulls";
import { isNegated, isUnknownHandled } from "../parents";
import { error, type Problem, warning } from "../rule";
import { spell } from "../spell";
import { expressionsIn } from "../structure";

/** `x NOT IN (...)`, and any comparison with ALL, is never true once the set holds a NULL. */
export async function notInNull(query: Query, context: RuleContext): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const node of expressionsIn(query)) {
    const choices = choicesOf(node);
    if (choices?.list.some(isNullLiteral) && choices.negated !== isNegated(node, query)) {
      const operand = spell(choices.operand, context);
      problems.push(error(`${operand} NOT IN a list with NULL in it is never true. Take NULL out of the list.`));
    }
    const set = node.kind === "quantified" && setOf(node.set);
    if (!set || !context.hasTime()) continue;
    if ((node.quantifier === "all") === isNegated(node, query) || isUnknownHandled(node, query)) continue;
    const isNotIn = ["=", "<>"].includes(node.operator);
    problems.push(...(await checkSet(node.operand, set, isNotIn ? "NOT IN" : "compared with ALL of", context)));
  }
  return problems;
}

/** The rows of a subquery, also when it gathers them into an array. */
function setOf(expression: Expression): Query | undefined {
  const node = withoutCasts(expression);
  if (node.kind !== "subquery") return undefined;
  const { query, use } = node;
  if (use !== "scalar") return query;
  const gathered = query.outputs[0]?.expression;
  if (query.kind !== "select" || gathered?.kind !== "call" || gathered.name !== "array_agg") return undefined;
  return selectOf(gathered.args, { from: query.from, where: allOf([query.where, gathered.filter]) });
}

async function checkSet(operand: Expression, set: Query, test: string, context: RuleContext): Promise<Problem[]> {
  for (const [index, { expression }] of set.outputs.entries()) {
    const nulls = await findNulls(set, index, context);
    if (nulls === "no") continue;
    const column = spell(expression, context);
    const message =
      `${spell(operand, context)} ${test} a subquery that ${nulls === "yes" ? "gives" : "can give"} NULL is never ` +
      `true. Add ${column} IS NOT NULL to the subquery, or use NOT EXISTS.`;
    // A row can differ in another column, which settles the comparison.
    return [nulls === "yes" && set.outputs.length === 1 ? error(message) : warning(message)];
  }
  return [];
}
