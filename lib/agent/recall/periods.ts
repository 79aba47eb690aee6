import { datesIn, monthNames, monthNumber } from "../grounding/dates";
import { chineseNumber, englishNumber, valueOfWords } from "../grounding/number-words";
import { add, type Day, dayOf, startOf, type Unit } from "./calendar";

/** From `from` up to, but not including, `until`. */
export type Period = { phrase: string; from: Day; until: Day };

type Range = [from: Day, until: Day];
type Context = { today: Day; fiscalStart: number };
type Form = [pattern: string, resolve: (groups: Record<string, string | undefined>, context: Context) => Range];

const units: Record<string, Unit> = {
  ...{ day: "day", week: "week", month: "month", quarter: "quarter", year: "year", "fiscal year": "year" },
  ...{ 天: "day", 日: "day", 周: "week", 星期: "week", 月: "month", 季度: "quarter", 年: "year", 财年: "year" },
};
const unit = `(?<unit>${Object.keys(units).join("|")})`;
const count = `(?<count>\\d{1,3}|one|${englishNumber}|${chineseNumber}|[一二两三四五六七八九十]+)`;

// The first form to match a stretch of the question takes it.
const forms: Form[] = [
  ["year[- ]to[- ]date|\\bytd\\b|年初至今|[今本]年(?:以来|至今|累计)", (_, context) => toDate("year", context)],
  ["quarter[- ]to[- ]date|\\bqtd\\b|本季度?(?:以来|至今)", (_, context) => toDate("quarter", context)],
  ["month[- ]to[- ]date|\\bmtd\\b|本月(?:以来|至今)", (_, context) => toDate("month", context)],
  [`(?:last |past |previous |最?近|过去)${count} ?个?${unit}s?`, rolling],
  [`(?:the (?:last|past)|past) ${unit}\\b`, rolling],
  ["(?:最?近|过去)半年", (_, context) => rolling({ count: "6", unit: "month" }, context)],
  ["(?:fy ?|fiscal (?:year )?)(?<year>20\\d\\d)|(?<named>20\\d\\d) ?财年", fiscalYear],
  ["q(?<quarter>[1-4]),? (?:of )?(?<year>20\\d\\d)", quarterOfYear],
  ["(?<year>20\\d\\d) ?年? ?(?:q|第)(?<quarter>[1-4一二三四])(?:季度)?", quarterOfYear],
  ["(?<which>[今去])年(?<month>1?\\d)月(?!\\d)", monthOfYear],
  [`(?<month>${monthNames.join("|")}),? (?:of )?(?<which>this|last) year`, monthOfYear],
  [`(?:this |current |(?<![成日资版样])本|这个?|今)${unit}(?![a-z])`, (groups, context) => whole(groups, 0, context)],
  [`(?:last |previous |(?<![以之])上一?个?|去)${unit}(?![a-z])`, (groups, context) => whole(groups, -1, context)],
  ["\\btoday\\b", (_, context) => whole({ unit: "day" }, 0, context)],
  ["yesterday|昨[天日]", (_, context) => whole({ unit: "day" }, -1, context)],
  [`(?<=\\b(?:in|for|during|of) )(?<month>${monthNames.join("|")})\\b(?!,? (?:of )?\\d)`, latestMonth],
  ["(?<![\\d年个])(?<month>1?\\d)月(?!\\d)", latestMonth],
];

/** The periods that a question names, worked out in code: models are poor at calendars. */
export function periodsIn(question: string, today: Day, fiscalStart: number): Period[] {
  const periods: Period[] = [];
  let rest = question;
  for (const [pattern, resolve] of forms) {
    rest = rest.replace(new RegExp(pattern, "gi"), (phrase, ...details) => {
      const groups = typeof details.at(-1) === "object" ? details.at(-1) : {};
      const [from, until] = resolve(groups, { today, fiscalStart });
      periods.push({ phrase, from, until });
      return "#";
    });
  }
  periods.push(...namedPeriods(rest));
  return [...periods, ...comparisons(question, periods[0], today)];
}

function toDate(span: Unit, { today, fiscalStart }: Context): Range {
  return [startOf(span, today, fiscalStart), add(today, 1, "day")];
}

function rolling(groups: Record<string, string | undefined>, { today }: Context): Range {
  const tomorrow = add(today, 1, "day");
  const length = Number(groups.count ?? 1) || valueOfWords(groups.count ?? "");
  return [add(tomorrow, -length, unitOf(groups)), tomorrow];
}

function whole(groups: Record<string, string | undefined>, offset: number, { today, fiscalStart }: Context): Range {
  const span = unitOf(groups);
  const from = add(startOf(span, today, /fiscal|财/i.test(groups.unit ?? "") ? fiscalStart : 1), offset, span);
  return [from, add(from, 1, span)];
}

/** A fiscal year is named for the year in which it ends. */
function fiscalYear({ year, named }: Record<string, string | undefined>, { fiscalStart }: Context): Range {
  const from = startOf("year", dayOf(Number(year ?? named), 1), fiscalStart);
  return [from, add(from, 1, "year")];
}

function quarterOfYear({ year, quarter = "" }: Record<string, string | undefined>): Range {
  const from = dayOf(Number(year), 3 * (Number(quarter) || valueOfWords(quarter)) - 2);
  return [from, add(from, 1, "quarter")];
}

function monthOfYear({ month = "", which = "" }: Record<string, string | undefined>, { today }: Context): Range {
  const from = dayOf(Number(today.slice(0, 4)) - (/last|去/i.test(which) ? 1 : 0), monthNumber(month));
  return [from, add(from, 1, "month")];
}

function latestMonth(groups: Record<string, string | undefined>, context: Context): Range {
  const thisYear = monthOfYear(groups, context);
  return thisYear[0] <= context.today ? thisYear : monthOfYear({ ...groups, which: "last" }, context);
}

function namedPeriods(text: string): Period[] {
  const periodOf = (phrase: string, from: Day, span: Unit): Period => ({ phrase, from, until: add(from, 1, span) });
  const dates = datesIn(text);
  const months = dates.flatMap(({ start, end, year, month, day }) =>
    year && month && !day ? periodOf(text.slice(start, end), dayOf(year, month), "month") : [],
  );
  const years =
    dates.length > 0 ? [] : (text.match(/(?<=\b(?:in|for|during) )(?:19|20)\d\d\b|(?:19|20)\d\d(?=年)/gi) ?? []);
  return [...months, ...years.map((year) => periodOf(year, dayOf(Number(year), 1), "year"))];
}

/** 同比 compares with the same period a year before, and 环比 with the one just before. Alone, both mean last month. */
function comparisons(question: string, named: Period | undefined, today: Day): Period[] {
  const [yearly] = /同比|year[- ](?:on|over)[- ]year|\byoy\b/i.exec(question) ?? [];
  const [adjacent] = /环比|(month|quarter)[- ](?:on|over)[- ]\1|\b(?:mom|qoq)\b/i.exec(question) ?? [];
  if (!yearly && !adjacent) return [];
  const [from, until] = whole({ unit: /^q/i.test(adjacent ?? "") ? "quarter" : "month" }, -1, {
    today,
    fiscalStart: 1,
  });
  const current = named ?? { phrase: "the latest whole period", from, until };
  const periods = named ? [] : [current];
  if (yearly)
    periods.push({ phrase: yearly, from: add(current.from, -1, "year"), until: add(current.until, -1, "year") });
  if (adjacent) periods.push({ phrase: adjacent, from: startOfPrevious(current), until: current.from });
  return periods;
}

function startOfPrevious({ from, until }: Period): Day {
  const months = [...Array(121).keys()].find((length) => length > 0 && add(from, length, "month") === until);
  return months ? add(from, -months, "month") : add(from, (Date.parse(from) - Date.parse(until)) / 86_400_000, "day");
}

function unitOf(groups: Record<string, string | undefined>): Unit {
  return units[groups.unit?.toLowerCase() ?? ""] ?? "day";
}
