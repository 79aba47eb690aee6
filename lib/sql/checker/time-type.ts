import { memoize } from "@/lib/memoize";
import type { ColumnReference, Expression } from "../query";
import { words } from "../words";
import { isOperator, keywordOf, textOf, withoutCasts } from "./expressions";
import { definitionsOf, outputsAt } from "./structure";

const givesDate = words("current_date curdate date make_date makedate to_date last_day");
const keepsType = words("min max coalesce greatest least lag lead");
const parsesText = words("to_timestamp str_to_date");
const addsInterval = words("date_add date_sub adddate subdate");
const dayText = /^(\d{4}([-/]?)\d\d?\2\d\d?|(\d\d? [a-z]+|[a-z]+ \d\d?),? \d{4}|today|yesterday)$/i;
const wholeDays = words("day week month quarter year");

/** Whether an expression has the type `date`. */
export const isDate: (expression: Expression) => boolean = memoize((node: Expression) => {
  if (node.kind === "cast") return node.valueKind === "date";
  if (node.kind === "column" && node.origin) return node.origin.column.kind === "date";
  if (node.kind === "call" && givesDate.has(node.name)) return true;
  const sources = sourcesOf(node);
  return sources.length > 0 && sources.every(isDate);
});

/** Whether an expression stands for a whole day, and so for its first moment when compared with a timestamp. */
export const isWholeDay: (expression: Expression) => boolean = memoize((node: Expression) => {
  const text = textOf(node);
  if (isDate(node) || (text !== undefined && dayText.test(text))) return true;
  if (node.kind === "cast") return node.valueKind === "timestamp" && isWholeDay(node.operand);
  if (node.kind === "call" && parsesText.has(node.name)) return node.args.slice(0, 1).every(isWholeDay);
  if (node.kind === "call" && node.name === "date_trunc") return wholeDays.has(keywordOf(node.args[0]));
  const sum = termsOfSum(node);
  if (sum) return sum.every((term, index) => (index === 0 ? isWholeDay(term) : isWholeDays(term)));
  const sources = sourcesOf(node);
  return sources.length > 0 && sources.every(isWholeDay);
});

/** The stored timestamp column whose time of day an expression keeps. */
export const timestampIn: (expression: Expression) => ColumnReference | undefined = memoize((node: Expression) => {
  if (node.kind === "column" && node.origin) return node.origin.column.kind === "timestamp" ? node : undefined;
  return timeSourcesOf(node)
    .map(timestampIn)
    .find((column) => column !== undefined);
});

function termsOfSum(node: Expression): Expression[] | undefined {
  if (isOperator(node, "+", "-")) return node.operands;
  return node.kind === "call" && addsInterval.has(node.name) ? node.args : undefined;
}

function timeSourcesOf(node: Expression): Expression[] {
  if (node.kind === "cast") return node.valueKind === "timestamp" ? [node.operand] : [];
  if (isOperator(node, "+", "-")) return node.operands.slice(1).every(isWholeDays) ? node.operands.slice(0, 1) : [];
  if (node.kind !== "call") return sourcesOf(node);
  const isFinelyCut = node.name === "date_trunc" && ["hour", "minute", "second"].includes(keywordOf(node.args[0]));
  return isFinelyCut || node.name === "timezone" ? node.args.slice(1, 2) : sourcesOf(node);
}

function isWholeDays(amount: Expression): boolean {
  if (amount.kind === "other") return wholeDays.has(keywordOf(amount.operands[1]));
  const node = withoutCasts(amount);
  if (node.kind !== "literal") return false;
  return node.type === "integer" || /^(\s*(?:[-+]\s*)?\d+\s*(day|week|mon|month|year)s?)+$/i.test(node.value);
}

/** The expressions whose value, and so whose type, this one passes on. */
function sourcesOf(node: Expression): Expression[] {
  if (node.kind === "column") return definitionsOf(node);
  if (node.kind === "subquery" && node.use === "scalar") return outputsAt(node.query, 0);
  return node.kind === "call" && keepsType.has(node.name) ? node.args : [];
}
