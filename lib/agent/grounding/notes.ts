import { probe } from "@/lib/sandbox/probe";
import { quoteName } from "@/lib/sql/quote";
import { quotePath } from "@/lib/sql/quote-path";
import { caveatOf } from "../caveats";
import { add, type Day } from "../recall/calendar";
import type { AnswerResult } from "../turn";
import { wordsIn } from "../words";
import { openingNamed, type Work } from "../work";
import { escapeMarkdown } from "./plain-statement";

/** What an answer must say of its results, whatever the model wrote: a cut, a filter, a caveat, the period. */
export async function notesOnResults(work: Work, results: AnswerResult[]): Promise<string[]> {
  const words = wordsIn(work.language);
  const notes = results.flatMap(({ truncated, rows, policy, findings, verified }) => [
    ...(truncated ? [words.cut(rows.length)] : []),
    ...(policy.filtered.length > 0 ? [words.ownRowsOnly] : []),
    ...(verified ? [] : findings.map((one) => words.caveat(escapeMarkdown(caveatOf(one, work.language))))),
  ]);
  return [...new Set([...(await notesOnPeriod(work, results)), ...notes])];
}

async function notesOnPeriod(work: Work, results: AnswerResult[]): Promise<string[]> {
  const words = wordsIn(work.language);
  const [period] = work.periods;
  if (!period) return [];
  const lastDay = add(period.until, -1, "day");
  const isImplied = !/(19|20)\d\d/.test(period.phrase);
  const isUsed = results.some(({ sql }) => sql.includes(period.from));
  const dataEnd = await latestDay(work, results);
  const yesterday = add(work.today, -1, "day");
  const endsEarly = dataEnd !== undefined && dataEnd < lastDay && dataEnd < yesterday;
  return [
    ...(isImplied && isUsed ? [words.period(period.from, lastDay)] : []),
    ...(endsEarly ? [words.dataEnds(dataEnd)] : []),
  ];
}

/** The latest of the dates in the columns that the results read. A column of months runs to the end of its last. */
async function latestDay(work: Work, results: AnswerResult[]): Promise<Day | undefined> {
  const lookUps = results.flatMap(({ source, reads, dialect }) =>
    reads.flatMap(({ table, columns }) => {
      const opening = openingNamed(work, source);
      const granted = opening?.grant.tables.get(table)?.table;
      if (!opening || !granted) return [];
      const dated = granted.columns.filter(({ name, kind }) => columns.includes(name) && /date|timestamp/.test(kind));
      return dated.map(async ({ name }) => {
        const sql = `SELECT max(${quoteName(name, dialect)}) FROM ${quotePath(granted, dialect)}`;
        const day = /^\d{4}-\d\d-\d\d/.exec((await probe(work.question, opening, sql))?.[0]?.[0] ?? "")?.[0];
        return day?.endsWith("-01") && /month|月/i.test(name) ? add(add(day, 1, "month"), -1, "day") : day;
      });
    }),
  );
  const days = await Promise.all(lookUps.slice(0, 4));
  return days.includes(undefined) ? undefined : days.sort().at(-1);
}
