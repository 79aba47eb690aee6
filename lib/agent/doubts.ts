import { config } from "@/lib/config";
import { askingPart } from "./asking-part";
import { madeUpInstants, madeUpTexts, misplacedValues } from "./false-zero";
import { partsOf } from "./grounding/unanswered-parts";
import { guessedKeys } from "./lacking";
import type { Task } from "./task";
import type { AnswerResult } from "./turn";
import { countedInPlaceOfSummed, unusedNames, unusedValues, wordsRead } from "./unused";
import { clarifiedBy } from "./work";

/** Something that the question plainly asks for and that no query does. */
export type Doubt = {
  kind:
    | "order"
    | "top"
    | "quotient"
    | "mean"
    | "each"
    | "count"
    | "total"
    | "subtotals"
    | "period"
    | "name"
    | "value"
    | "unasked"
    | "guessed"
    | "instant"
    | "misplaced";
  asked: string;
  /** The column that holds the number which the query counted rows for, or the text that it sought in another. */
  column?: string;
};

// Each holds for nearly every right query, so that a doubt costs a capable model nothing.
const demands: { kind: Doubt["kind"]; asks: RegExp; isMet: RegExp }[] = [
  {
    kind: "order",
    asks: /\b(?:(?:sort(?:ed)?|rank(?:ed)?|ordered) (?:from|alphabetically)|(?:sorted|(?<=, )ordered) by|(?:ascending|descending|alphabetical) order)\b|排序|降序|升序/i,
    isMet: /\border\s+by\b/i,
  },
  {
    // The largest share is found with no division.
    kind: "quotient",
    asks: /\b(?:ratio|(?<!est )(?:proportion|percentage)) of\b|(?:占比|比例)(?!最)/i,
    isMet: /\/|avg\s*\(|ratio|percent|pct|share|proportion|rate\b|densit/i,
  },
  { kind: "mean", asks: /\baverage\b|平均/i, isMet: /\/|avg|average|mean|percentile/i },
];
const asksForAnAmount =
  /^(?:how (?:much|many)|what (?:is|was) (?:our|my|the (?:total|(?:\w+ )?(?:amount|revenue|volume|quantity)))|what (?:did|has|have) .*\bspen[dt])\b|多少/i;
const splitsUp = /\b(?:each|every|per|by|which|and|or|daily|weekly|monthly|yearly|list|trend)\b|[各每哪按和与及、]/gi;

/** What a task's results leave out of its question, as far as its words tell. */
export function doubtsAbout(whole: Task): Doubt[] {
  const { work, results } = whole;
  const hasOtherMeans = work.replies.length + work.passages.length > 0;
  // The fixed chain may leave a part of a question, and then names it.
  const mayLeaveAPart = work.question.mode === "chain" && partsOf(whole.text).length > 1;
  // The answer to a question back can overrule any word of the question.
  const isClarified = clarifiedBy(work.question).length > 0;
  if (results.length === 0 || hasOtherMeans || mayLeaveAPart || isClarified) return [];
  const task = { ...whole, text: askingPart(whole.text, work.question.history.length > 0) };
  const sql = results.map((result) => result.sql).join("\n");
  const all = (kind: Doubt["kind"], texts: string[]): Doubt[] => texts.map((asked) => ({ kind, asked }));
  return [
    ...unmetDemands(task, sql),
    ...all("top", unlimited(task, sql)),
    ...all("each", ungrouped(task, sql)),
    ...all("count", uncounted(task, sql)),
    ...unsummed(task, sql),
    ...countedInPlaceOfSummed(task, sql).map((found): Doubt => ({ kind: "name", ...found })),
    ...all("period", unfiltered(task, sql)),
    ...all("value", unusedValues(task, sql)),
    ...all("name", unusedNames(task, sql)),
    ...all("guessed", guessedKeys(task, results.at(-1)?.sql ?? "")),
    ...all("instant", madeUpInstants(task)),
    ...misplacedValues(task).map((found): Doubt => ({ kind: "misplaced", ...found })),
    ...all("unasked", madeUpTexts(task)),
  ];
}

function unmetDemands(task: Task, sql: string): Doubt[] {
  // A column may hold the mean or the ratio itself, and say so only in its comment.
  const described = wordsRead(task).join(" ").toLowerCase();
  return demands.flatMap(({ kind, asks, isMet }) => {
    const [asked] = asks.exec(task.text) ?? [];
    return asked && !isMet.test(sql) && !described.includes(asked.toLowerCase()) ? { kind, asked } : [];
  });
}

function unlimited({ text, results }: Task, sql: string): string[] {
  const [asked, count] = /\b(?:top|bottom) (\d+|two|three|five|ten)\b(?! ?%| percent)/i.exec(text) ?? [];
  const most = { two: 2, three: 3, five: 5, ten: 10 }[String(count).toLowerCase()] ?? Number(count);
  const hasNoMore = /\border\s+by\b/i.test(sql) && results.every(({ rows }) => rows.length <= most);
  return asked && !hasNoMore && !/\b(?:limit|fetch|over)\b/i.test(sql) ? [asked] : [];
}

/** "For each" cannot be answered by one aggregate over everything. */
function ungrouped({ text, results }: Task, sql: string): string[] {
  const [asked] = /\b(?:for|in|(?<!\bone )of|by) each \w+/i.exec(text) ?? [];
  const isOneTotal = /\b(?:count|sum|avg)\s*\(/i.test(sql) && !/\b(?:group\s+by|over|case|filter)\b/i.test(sql);
  // "The average value of each order" may well mean one figure, unlike "the average price for each category".
  const isOneMean = /\baverage\b.*\b(?:in|of|by) each\b/i.test(text);
  return asked && isOneTotal && !isOneMean && results.length === 1 && results[0]?.rows.length === 1 ? [asked] : [];
}

/** The rows of a table can only be counted. */
function uncounted({ text, results }: Task, sql: string): string[] {
  const [asked, noun = ""] = /^how many (\w+)s\b/i.exec(text) ?? [];
  const tables = results.flatMap(({ reads }) => reads.map(({ table }) => table));
  const isOfRows = tables.some((table) => new RegExp(`\\.${noun}s?$`, "i").test(table));
  const countsOtherwise = new RegExp(`count|sum|num|total|qty|quantity|stock|${noun}s_`, "i").test(sql);
  return asked && isOfRows && !countsOtherwise && /\b(?:avg|min|max)\s*\(/i.test(sql) ? [asked] : [];
}

/** An amount, in all or for each of something, is not answered by the rows that it is the sum of. */
function unsummed({ text, results, work }: Task, sql: string): Doubt[] {
  const [asked] = asksForAnAmount.exec(text) ?? [];
  const isLong = results.every(({ rows }) => rows.length > 1);
  const isOfSeveralRows = work.periods.length > 0 || /\b(?:total|spen[dt])\b|[总共]/i.test(text);
  const isSummed = /\b(?:count|sum|avg|min|max)\s*\(/i.test(sql);
  if (!asked || !isLong || !isOfSeveralRows || isSummed || work.question.history.length > 0) return [];
  const splits = text.match(splitsUp) ?? [];
  if (splits.length === 0 && !text.includes("分别")) return [{ kind: "total", asked }];
  const isForEach = /^(?:each|every|[各每])$/i.test(splits.join());
  return isForEach && results.every(repeatsItsNames) ? [{ kind: "subtotals", asked }] : [];
}

/** No column before the figure tells the rows apart. */
function repeatsItsNames({ columns, rows }: AnswerResult): boolean {
  const repeats = columns.slice(0, -1).map((_, at) => new Set(rows.map((cells) => cells[at])).size < rows.length);
  return repeats.length > 0 && repeats.every(Boolean);
}

function unfiltered({ work, text }: Task, sql: string): string[] {
  // "How many customers do we have today?" is about all of them.
  const isPresent = (phrase: string): boolean =>
    /^(?:today|今[天日])$/i.test(phrase) && /\b(?:is|are|have|has|as of)\b|库存|截[至止]/i.test(text);
  const period = work.periods.find(({ phrase }) => text.includes(phrase) && !isPresent(phrase));
  const isNarrowed = /\b(?:where|having|case|filter|on|group)\b|\d{4}/i.test(sql);
  // The database's own year begins in January, whatever the fiscal one does.
  const isCalendarYear = /date_trunc\s*\(\s*'year'|\byear\s*\(|\(\s*year\s+from/i.test(sql);
  const isOtherYear =
    period && config().fiscalYearStart !== 1 && /to date|ytd|\bfy|fiscal|以来|至今|财年/i.test(period.phrase);
  const missesFiscalYear = isOtherYear && isCalendarYear && !sql.includes(period.from);
  const hasOnlyAnEnd = /<=? *(?:date )?'\d{4}-/i.test(sql) && !/(?<!<)>|between|= *\d{4}|date_|extract|year/i.test(sql);
  const lacksItsStart = hasOnlyAnEnd && !/\b(?:before|until|by|as of|up to|end|prior)\b|[前底末]|截[至止]/i.test(text);
  return period && (!isNarrowed || missesFiscalYear || lacksItsStart) ? [period.phrase] : [];
}
