import type { Query } from "../../query";
import { childrenOf } from "../../walk";
import type { CheckContext } from "../context";
import { choicesOf, comparisons, equalSides, isNullLiteral, isOperator } from "../expressions";
import { isNegated } from "../parents";
import { error, type Problem } from "../rule";
import { spell } from "../spell";
import { expressionsIn } from "../structure";

/** A comparison with NULL is neither true nor false, whatever the other side holds. */
export function nullComparison(query: Query, context: CheckContext): Problem[] {
  return expressionsIn(query).flatMap((node) => {
    const compared = isOperator(node, ...comparisons) || node.kind === "between" ? childrenOf(node) : [];
    const isInRow = isOperator(node, "=") && equalSides(node).flat().some(isNullLiteral);
    if (isInRow || compared.some(isNullLiteral)) {
      return [error(`${spell(node, context)} is never true. Test for NULL with IS NULL or IS NOT NULL.`)];
    }
    if (node.kind === "case" && node.operand && node.branches.some(({ when }) => isNullLiteral(when))) {
      const operand = spell(node.operand, context);
      return [error(`CASE ${operand} WHEN NULL never matches. Write CASE WHEN ${operand} IS NULL.`)];
    }
    const choices = choicesOf(node);
    if (choices?.list.some(isNullLiteral) && choices.negated === isNegated(node, query)) {
      const operand = spell(choices.operand, context);
      return [error(`NULL in the list for ${operand} never matches. Take it out, and add OR ${operand} IS NULL.`)];
    }
    return [];
  });
}
