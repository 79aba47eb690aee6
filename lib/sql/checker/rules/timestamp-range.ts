import type { ColumnReference, Expression, Query } from "../../query";
import type { RuleContext } from "../budget";
import { derived, integer, operator, selectOf } from "../build";
import { choicesOf, isOperator, textOf } from "../expressions";
import { storedColumnOf } from "../key-columns";
import { ancestorsOf } from "../parents";
import { hasRow } from "../probe";
import { type Problem, warning } from "../rule";
import { isSameExpression } from "../same-expression";
import { spell } from "../spell";
import { columnOf, expressionsIn } from "../structure";
import { isWholeDay, timestampIn } from "../time-type";

type Bound = { subject: Expression; operator: string; day: Expression };

const mirrored: Record<string, string> = { "=": "=", "<>": "<>", "<=": ">=", ">=": "<=", "<": ">", ">": "<" };

/** A date compared with a timestamp means that day's midnight, so a range that ends on it loses the day. */
export async function timestampRange(query: Query, context: RuleContext): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const node of expressionsIn(query)) {
    for (const bound of boundsOf(node)) {
      const problem = await checkBound(bound, node, query, context);
      if (!problem) continue;
      problems.push(problem);
      break;
    }
  }
  return problems;
}

async function checkBound(
  bound: Bound,
  node: Expression,
  query: Query,
  context: RuleContext,
): Promise<Problem | undefined> {
  const column = timestampIn(bound.subject);
  if (!column || !context.hasTime()) return undefined;
  const [subject, day] = [spell(bound.subject, context), spell(bound.day, context)];
  if (stopsBeforeMonthEnd(bound, node, query)) {
    return warning(`${subject} < ${day} leaves out the month's last day. End at the first of the next month.`);
  }
  if (!isCutAtMidnight(bound) || !(await holdsTimes(column, context))) return undefined;
  const effects: Record<string, string> = {
    "<=": `a range up to ${day} ends as that day begins. Use < the day after the last one wanted`,
    ">": `> ${day} takes in nearly all of that day. Use >= the first day wanted`,
  };
  const effect =
    effects[bound.operator] ?? `it equals ${day} only at midnight. Compare CAST(${subject} AS date) instead`;
  return warning(`${subject} has a time of day, so ${effect}.`);
}

function boundsOf(node: Expression): Bound[] {
  if (node.kind === "between") return [{ subject: node.operand, operator: "<=", day: node.high }];
  const choices = choicesOf(node);
  if (choices) return choices.list.map((day) => ({ subject: choices.operand, operator: "=", day }));
  const [left, right] = isOperator(node, ...Object.keys(mirrored)) ? node.operands : [];
  if (!left || !right || node.kind !== "operator") return [];
  return [
    { subject: left, operator: node.operator, day: right },
    { subject: right, operator: mirrored[node.operator] ?? "", day: left },
  ];
}

function isCutAtMidnight({ operator, day }: Bound): boolean {
  // Whoever asks for what came after a month's last day means the next month.
  if (operator === ">") return isWholeDay(day) && dayOfMonth(day, 1) === 1;
  if (!["<=", "=", "<>"].includes(operator)) return false;
  const isSpeltOut = /^\S+[ T]00:00(:00)?$/.test(textOf(day) ?? "");
  return isWholeDay(day) || (operator === "<=" && isSpeltOut && dayOfMonth(day, 0) !== 1);
}

function stopsBeforeMonthEnd({ subject, operator, day }: Bound, node: Expression, query: Query): boolean {
  if (operator !== "<" || !isWholeDay(day) || dayOfMonth(day, 1) !== 1) return false;
  const [parent] = ancestorsOf(node, query);
  const others = parent?.kind === "logic" && parent.operator === "and" ? parent.operands.flatMap(boundsOf) : [];
  return others.some(
    (low) => low.operator === ">=" && isSameExpression(low.subject, subject) && dayOfMonth(low.day, 0) === 1,
  );
}

function dayOfMonth(literal: Expression, daysLater: number): number {
  const date = /^\d{4}-\d\d-\d\d/.exec(textOf(literal) ?? "")?.[0] ?? "";
  return new Date(Date.parse(date) + daysLater * 86_400_000).getUTCDate();
}

/** Many databases keep plain dates in timestamp columns, which a sample shows. */
async function holdsTimes({ origin }: ColumnReference, context: RuleContext): Promise<boolean> {
  if (!origin) return true;
  const stored = storedColumnOf(origin);
  const where = operator("is not null", stored);
  const sample = derived(selectOf([stored], { from: [origin.relation], where, limit: integer(1000) }));
  const value = columnOf(sample, 0);
  const day: Expression = { kind: "cast", operand: value, type: "date", valueKind: "date" };
  return (await hasRow({ from: [sample], where: operator("<>", value, day) }, context)) ?? true;
}
