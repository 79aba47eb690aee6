import type { Expression, Query, Select } from "../../query";
import { clausesOf, nodesIn } from "../../walk";
import type { RuleContext } from "../budget";
import { isOperator } from "../expressions";
import { flatten } from "../flatten";
import { isAlwaysCounted, measureOf, withoutScaling } from "../measure";
import { error, type Problem, warning } from "../rule";
import { isSameExpression } from "../same-expression";
import { spell } from "../spell";
import { selectsIn } from "../structure";
import { isOneRowPer } from "../uniqueness";

const fix =
  "Take the condition that picks the part out of WHERE and put it in the numerator alone, as in " +
  "sum(CASE WHEN condition THEN value END) / sum(value).";

/** When the condition that picks a part also narrows the whole, the share is always 100%. */
export function shareDenominator(query: Query, context: RuleContext): Problem[] {
  return selectsIn(query)
    .map(flatten)
    .flatMap((select) => nodesIn(clausesOf(select)).flatMap((node) => checkShare(node, select, context)));
}

function checkShare(node: Expression, select: Select, context: RuleContext): Problem[] {
  if (!context.hasTime()) return [];
  if (node.kind === "call" && node.name === "avg" && isAlwaysCounted(node, select)) {
    return [
      warning(`WHERE keeps only the rows that ${spell(node, context)} counts, so the rate is always 100%. ${fix}`),
    ];
  }
  const [part, whole] = isOperator(node, "/") ? node.operands.map(withoutScaling) : [];
  if (!part || !whole || asksIfFilled(part, whole)) return [];
  const message = `Both sides of ${spell(node, context)} cover the same rows, so the share is always 100%. ${fix}`;
  if (isWindowOverItself(part, whole, select)) return [warning(message)];
  const measure = measureOf(part, select);
  return measure !== undefined && measure === measureOf(whole, select) ? [error(message)] : [];
}

/** `count(x) / count(*)` is a fair question even where the answer is known to be "all of them". */
function asksIfFilled(part: Expression, whole: Expression): boolean {
  const isPlainCount = part.kind === "call" && part.name === "count" && !part.filter && part.args[0]?.kind === "column";
  return isPlainCount && whole.kind === "call" && !isSameExpression(part, whole);
}

/** `x / sum(x) OVER (...)` where the window can hold only the row itself. */
function isWindowOverItself(part: Expression, whole: Expression, select: Select): boolean {
  if (whole.kind !== "call" || whole.name !== "sum" || !whole.window || whole.filter || !whole.args[0]) return false;
  return isSameExpression(part, withoutScaling(whole.args[0])) && isOneRowPer(select, whole.window.partitionBy);
}
