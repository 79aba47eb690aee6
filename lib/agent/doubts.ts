import { keptTermsOf } from "@/lib/search/terms";
import { unaskedTexts } from "./lacking";
import { mentionedValues } from "./recall/mentioned-values";
import { holdsTerm, subjectTerms, wordsOfTable } from "./recall/table-words";
import type { Task } from "./task";
import type { AnswerResult } from "./turn";

/** Something that the question plainly asks for and that no query does. */
export type Doubt = {
  kind: "order" | "top" | "quotient" | "mean" | "each" | "period" | "unused" | "unasked";
  asked: string;
};

type Demand = { kind: Doubt["kind"]; asks: RegExp; isMet: RegExp };

// Each holds for nearly every right query, so that a doubt costs a capable model nothing.
const demands: Demand[] = [
  {
    kind: "order",
    asks: /\b(?:sort(?:ed)?|rank(?:ed)?|ordered) (?:from|alphabetically)\b|\b(?:sorted|, ordered) by\b|\b(?:ascending|descending|alphabetical) order\b|排序|降序|升序/i,
    isMet: /\border\s+by\b/i,
  },
  { kind: "top", asks: /\b(?:top|bottom) \d+\b(?! ?%| percent)/i, isMet: /\b(?:limit|fetch|over)\b/i },
  {
    kind: "quotient",
    asks: /\b(?:ratio|proportion|percentage) of\b|占比|比例/i,
    isMet: /\/|avg\s*\(|ratio|percent|pct|share|proportion|rate\b|densit/i,
  },
  { kind: "mean", asks: /\baverage\b|平均/i, isMet: /\/|avg|average|mean/i },
];

/** What a task's results leave out of its question, as far as its words tell. */
export function doubtsAbout(whole: Task): Doubt[] {
  // Further lines are mostly general rules, not all of which apply.
  const task = { ...whole, text: whole.text.split("\n")[0] ?? "" };
  const { work, text, results } = task;
  const hasOtherMeans = work.replies.length + work.passages.length > 0 || work.question.mode === "chain";
  if (results.length === 0 || hasOtherMeans) return [];
  const sql = results.map((result) => result.sql).join("\n");
  const unmet = demands.flatMap(({ kind, asks, isMet }) => {
    const [asked] = asks.exec(text) ?? [];
    return asked && !isMet.test(sql) ? { kind, asked: asked.replace(/^\W+/, "") } : [];
  });
  const unused = [...unusedValues(task, sql), ...unusedNames(task, sql), ...unusedPhrases(task, sql)];
  return [
    ...unmet,
    ...ungrouped(task, sql),
    ...unfiltered(task, sql),
    ...unused.map((asked): Doubt => ({ kind: "unused", asked })),
    ...madeUpTexts(task),
  ];
}

/** "For each" cannot be answered by one aggregate over everything. */
function ungrouped({ text, results }: Task, sql: string): Doubt[] {
  const [asked] = /\b(?:for|in|of|by) each \w+/i.exec(text) ?? [];
  const isOneTotal = /\b(?:count|sum|avg)\s*\(/i.test(sql) && !/\b(?:group\s+by|over|case|filter)\b/i.test(sql);
  return asked && isOneTotal && results.length === 1 && results[0]?.rows.length === 1 ? [{ kind: "each", asked }] : [];
}

function unfiltered({ work, text }: Task, sql: string): Doubt[] {
  const period = work.periods.find(({ phrase }) => text.includes(phrase));
  const isNarrowed = /\b(?:where|having|case|filter|on|group)\b|\d{4}/i.test(sql);
  return period && !isNarrowed ? [{ kind: "period", asked: period.phrase }] : [];
}

/** A text that neither the question nor any row has turns the result into a false zero. */
function madeUpTexts(task: Task): Doubt[] {
  const { sql = "", findings = [], rows = [] } = task.results.at(-1) ?? {};
  if (rows.flat().some((cell) => cell !== null && Number(cell) !== 0)) return [];
  const isAbsent = (text: string): boolean =>
    findings.some(
      ({ rule, message }) => rule === "literal-mismatch" && message.split(". The nearest")[0]?.includes(`'${text}'`),
    );
  // A Chinese question's values are mostly translated.
  const texts = task.work.language === "en" ? unaskedTexts(task, sql) : [];
  return texts.filter(isAbsent).map((asked) => ({ kind: "unasked", asked }));
}

/** A column of several words that the question spells out: "highest point" is not `highest_elevation`. */
function unusedPhrases({ work, text, recalled }: Task, sql: string): string[] {
  const columns = (recalled.focus?.tables ?? []).flatMap((place) => wordsOfTable(work, place).columns);
  const isNamed = (name: string): boolean => text.toLowerCase().includes(` ${name.replaceAll("_", " ")}`);
  const isUsed = (name: string): boolean => sql.toLowerCase().includes(name) || /select\s+(?:\w+\.)?\*/i.test(sql);
  const isPhrase = (name: string): boolean =>
    /^[a-z]+(?:_[a-z]+)+$/.test(name) && !/_(?:id|name|count|total|amount)$/.test(name);
  return [...new Set(columns)].filter((name) => isPhrase(name) && isNamed(name) && !isUsed(name));
}

/** Stored values that the question spells out, of the tables that were read, which neither a query nor a result has. */
function unusedValues({ work, text, results }: Task, sql: string): string[] {
  const read = new Set(results.flatMap(({ source, reads }) => reads.map(({ table }) => `${source} ${table}`)));
  // An ordinary word in small letters is too often a value by chance.
  const named = mentionedValues(text, work.openings).filter(
    ({ source, table, value }) => read.has(`${source} ${table}`) && text.indexOf(value) > 0 && !/^[a-z ]+$/.test(value),
  );
  const written = keptTermsOf(sql.match(/'(?:[^']|'')*'/g)?.join(" ") ?? "");
  // A text that is not in the question may stand for the value: 'NY' for New York, 'Friday' for the day before Saturday.
  if (written.some((term) => !keptTermsOf(text).includes(term))) return [];
  const isUsed = (value: string): boolean =>
    sql.toLowerCase().includes(value.toLowerCase()) ||
    keptTermsOf(value).some((term) => written.includes(term)) ||
    work.periods.some(({ phrase }) => phrase.includes(value)) ||
    results.some(({ rows }) => rows.some((cells) => cells.includes(value)));
  return [...new Set(named.map(({ value }) => value))].filter((value) => !isUsed(value));
}

/** Words of the question that name a table or a column in focus, and nothing that a query read. */
function unusedNames({ work, text, recalled, results }: Task, sql: string): string[] {
  const inFocus = (recalled.focus?.tables ?? []).map((place) => wordsOfTable(work, place));
  const names = inFocus.flatMap(({ table, columns }) => [...table, ...columns]);
  const used = [sql, ...results.flatMap((result) => wordsRead(result))];
  function wordsRead({ source, reads }: AnswerResult): string[] {
    return reads.flatMap(({ table, columns }) => Object.values(wordsOfTable(work, { source, table }, columns)).flat());
  }
  const isName = (term: string): boolean => names.some((name) => keptTermsOf(name).join() === term);
  const isCalendar = /^(?:dai|week|month|quarter|year|date|time)$/;
  const left = subjectTerms(text).filter((term) => isName(term) && !isCalendar.test(term) && !holdsTerm(used, term));
  return left.flatMap((term) => text.match(/\p{L}+/gu)?.find((word) => keptTermsOf(word).includes(term)) ?? []);
}
