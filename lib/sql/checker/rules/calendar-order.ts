import { tableKey } from "@/lib/sources/catalog";
import type { Expression, Query } from "../../query";
import { queriesIn } from "../../walk";
import { calendarNames } from "../calendar-names";
import type { CheckContext } from "../context";
import { textOf } from "../expressions";
import { type Problem, warning } from "../rule";
import { spell } from "../spell";
import { definitionsOf } from "../structure";

const beginsWithAName: Record<string, RegExp> = {
  to_char: /^(?:YYYY\W)?(?:FM|TM)*(?:mon|day|dy)/i,
  date_format: /^(?:%Y\W)?%[MbWa]/,
};
const shortNames = new Set([...calendarNames].map((name) => name.slice(0, 3)));

/** Sorted by its name, April comes first and Friday before Monday. */
export async function calendarOrder(root: Query, context: CheckContext): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const { orderBy } of queriesIn(root)) {
    // After any key but the year, the name only breaks ties.
    const key = orderBy.find(({ expression }) => !isYear(expression))?.expression;
    if (!key || !(await isCalendarName(key, context))) continue;
    const fix = "For the calendar's order, sort by the date, or by a CASE that numbers the names.";
    problems.push(warning(`ORDER BY ${spell(key, context)} sorts the names alphabetically. ${fix}`));
  }
  return problems;
}

function isYear(key: Expression): boolean {
  if (key.kind === "cast") return isYear(key.operand);
  if (key.kind === "column") return /(?:^|_)(?:year|yr)(?:_no|_num)?$/i.test(key.name);
  return key.kind === "call" && (key.name === "year" || /^year$/i.test(textOf(key.args[0] ?? key) ?? ""));
}

async function isCalendarName(key: Expression, context: CheckContext): Promise<boolean> {
  if (key.kind === "call") {
    const [first, format] = key.args;
    if (first && /^[br]?trim$/.test(key.name)) return isCalendarName(first, context);
    if (format?.kind === "literal") return beginsWithAName[key.name]?.test(format.value) ?? false;
    return key.name === "monthname" || key.name === "dayname";
  }
  if (key.kind !== "column") return false;
  if (!key.origin) {
    const [definition] = definitionsOf(key);
    return definition?.kind === "call" && isCalendarName(definition, context);
  }
  const { relation, column } = key.origin;
  // An enum sorts in the order of its labels.
  if (column.kind !== "text" || column.enumValues || !/month|day|dow/i.test(column.name)) return false;
  const stored = await context.storedValues(tableKey(relation.table), column.name);
  const names = stored?.values.map((value) => value.trim().toLowerCase()) ?? [];
  return names.length > 1 && names.every((name) => calendarNames.has(name) || shortNames.has(name));
}
