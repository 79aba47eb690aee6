import type { Expression, Logic, Query } from "../../query";
import { childrenOf, nodesIn } from "../../walk";
import type { CheckContext } from "../context";
import { type Problem, warning } from "../rule";
import { spell } from "../spell";
import { expressionsIn } from "../structure";

/** AND binds before OR, so in `a OR b AND c` the last condition does not apply to the first. */
export function andOrPrecedence(query: Query, context: CheckContext): Problem[] {
  return expressionsIn(query).flatMap((node) => {
    if (node.kind !== "logic" || node.operator !== "or" || !isDoubtful(node, context)) return [];
    return [
      warning(
        `AND binds before OR, so the condition is read as ${spell(node, context)}. Put brackets around the ` +
          "alternatives if the other conditions hold for all of them, or around the AND if this reading is meant.",
      ),
    ];
  });
}

function isDoubtful({ operands }: Logic, context: CheckContext): boolean {
  const arms = operands.map((arm) => (isAnd(arm) ? arm.operands : [arm]).map((test) => subjectOf(test, context)));
  // A range of one column, as in `x < 1 OR x > 5 AND x < 9`, has no other sensible reading.
  const bare = operands.map((arm, at) => isAnd(arm) && !arm.parenthesised && new Set(arms[at]).size > 1);
  if (!bare.includes(true)) return false;
  const shapes = new Set(arms.map((subjects) => [...new Set(subjects)].sort().join()));
  if (shapes.size === 1) return false;
  const splitsAlternatives = arms.some((subjects, at) => at > 0 && subjects[0] === arms[at - 1]?.at(-1));
  if (splitsAlternatives) return true;
  // Where every arm is an AND, each reads as a case of its own.
  return !operands.every(isAnd);
}

function isAnd(node: Expression): node is Logic {
  return node.kind === "logic" && node.operator === "and";
}

/** What a test is about: its sides that depend on the row. */
function subjectOf(test: Expression, context: CheckContext): string {
  const varies = (node: Expression): boolean => node.kind === "column" || (node.kind === "call" && node.aggregate);
  const sides = test.kind === "column" ? [test] : childrenOf(test).filter((side) => nodesIn([side]).some(varies));
  return sides
    .map((side) => spell(side, context))
    .sort()
    .join("|");
}
