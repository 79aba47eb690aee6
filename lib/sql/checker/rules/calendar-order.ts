import { tableKey } from "@/lib/sources/catalog";
import type { Expression, Query } from "../../query";
import { queriesIn } from "../../walk";
import { calendarNames } from "../calendar-names";
import type { CheckContext } from "../context";
import { type Problem, warning } from "../rule";
import { spell } from "../spell";

const beginsWithAName: Record<string, RegExp> = { to_char: /^(?:FM|TM)*(?:mon|day|dy)/i, date_format: /^%[MbWa]/ };
const shortNames = new Set([...calendarNames].map((name) => name.slice(0, 3)));

/** Sorted by its name, April comes first and Friday before Monday. */
export async function calendarOrder(root: Query, context: CheckContext): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const { orderBy } of queriesIn(root)) {
    // After any key but the year, the name only breaks ties.
    const key = orderBy.find(({ expression }) => !/year/i.test(spell(expression, context)))?.expression;
    if (!key || !(await isCalendarName(key, context))) continue;
    const fix = "For the calendar's order, sort by the date, or by a CASE that numbers the names.";
    problems.push(warning(`ORDER BY ${spell(key, context)} sorts the names alphabetically. ${fix}`));
  }
  return problems;
}

async function isCalendarName(key: Expression, context: CheckContext): Promise<boolean> {
  if (key.kind === "call") {
    const [, format] = key.args;
    if (format?.kind === "literal") return beginsWithAName[key.name]?.test(format.value) ?? false;
    return key.name === "monthname" || key.name === "dayname";
  }
  if (key.kind !== "column" || !key.origin) return false;
  const { relation, column } = key.origin;
  // An enum sorts in the order of its labels.
  if (column.kind !== "text" || column.enumValues || !/month|day|dow/i.test(column.name)) return false;
  const stored = await context.storedValues(tableKey(relation.table), column.name);
  const names = stored?.values.map((value) => value.trim().toLowerCase()) ?? [];
  return names.length > 1 && names.every((name) => calendarNames.has(name) || shortNames.has(name));
}
