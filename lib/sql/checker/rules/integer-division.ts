import type { Expression, Operator, Query } from "../../query";
import { childrenOf, nodesIn } from "../../walk";
import { words } from "../../words";
import type { RuleContext } from "../budget";
import { isOperator } from "../expressions";
import { integerTypeOf } from "../integer-type";
import { nameWords } from "../name-words";
import { ancestorsOf } from "../parents";
import { error, type Problem, warning } from "../rule";
import { isSameExpression } from "../same-expression";
import { spell } from "../spell";
import { expressionsIn, selectsIn } from "../structure";

const wholeNames = words("bucket band bin decade page whole full");

/** PostgreSQL drops the fraction when it divides two integers. MySQL's `/` does not. */
export function integerDivision(query: Query, context: RuleContext): Problem[] {
  if (context.grant.dialect !== "postgres") return [];
  return expressionsIn(query).flatMap((node) => {
    if (!isOperator(node, "/") || !context.hasTime() || !dropsFraction(node, query)) return [];
    const message =
      `${spell(node, context)} divides two integers, which drops the fraction. Make one side numeric before ` +
      "dividing, as in 1.0 * a / b; if the whole number is meant, write floor(a / b).";
    return [expectsFraction(node, query) ? error(message) : warning(message)];
  });
}

export function dropsFraction(division: Operator, query: Query): boolean {
  const [dividend, divisor] = division.operands;
  if (!dividend || !divisor || !division.operands.every(integerTypeOf) || isExact(dividend, divisor)) return false;
  return !isTruncatedOnPurpose(division, ancestorsPastGuards(division, query), query);
}

function isExact(dividend: Expression, divisor: Expression): boolean {
  if (divisor.kind !== "literal") return false;
  const factors = isOperator(dividend, "*") ? dividend.operands : [dividend];
  const isMultiple = (factor: Expression): boolean =>
    factor.kind === "literal" && Number(factor.value) % Number(divisor.value) === 0;
  return divisor.value === "1" || factors.some(isMultiple);
}

/** Rounding down in so many words, making buckets, or splitting into a quotient and a remainder. */
function isTruncatedOnPurpose(division: Operator, ancestors: Expression[], query: Query): boolean {
  const [dividend, divisor] = division.operands;
  const [parent] = ancestors;
  if (!dividend || !divisor) return false;
  if (parent?.kind === "call" && ["floor", "trunc"].includes(parent.name) && parent.args.length === 1) return true;
  if (parent?.kind === "cast" && parent.valueKind === "integer") return true;
  if (parent && isOperator(parent, "*") && parent.operands.some((factor) => isSameExpression(factor, divisor))) {
    return true;
  }
  const isRemainder = (node: Expression): boolean => {
    const isModulo = isOperator(node, "%") || (node.kind === "call" && node.name === "mod");
    const operands = isModulo ? childrenOf(node) : [];
    return operands.length === 2 && operands.every((operand, at) => isSameExpression(operand, at ? divisor : dividend));
  };
  if (expressionsIn(query).some(isRemainder)) return true;
  if (divisor.kind !== "literal") return false;
  const isShifted = isOperator(dividend, "+", "-") && dividend.operands[1]?.kind === "literal";
  const groupKeys = nodesIn(selectsIn(query).flatMap(({ groupBy }) => groupBy));
  const alias = selectsIn(query)
    .flatMap(({ outputs }) => outputs)
    .find(({ expression }) => expression === division)?.name;
  const isNamedWhole = nameWords(alias ?? "").some((word) => wholeNames.has(word));
  return isShifted || isNamedWhole || groupKeys.some((key) => isSameExpression(key, division));
}

/** Rounding the quotient, or making a percentage of it, makes no sense of a whole number. */
export function expectsFraction(division: Operator, query: Query): boolean {
  const [parent] = ancestorsPastGuards(division, query);
  if (parent?.kind === "call") return ["round", "ceil", "ceiling"].includes(parent.name);
  if (division.operands[1]?.kind === "literal" || !parent) return false;
  if (parent.kind === "cast") return ["decimal", "float"].includes(parent.valueKind);
  const isHundred = (factor: Expression): boolean => factor.kind === "literal" && Number(factor.value) === 100;
  return isOperator(parent, "*") && parent.operands.some(isHundred);
}

function ancestorsPastGuards(node: Expression, query: Query): Expression[] {
  return ancestorsOf(node, query).filter((ancestor) => ancestor.kind !== "call" || ancestor.name !== "coalesce");
}
