import { type DateMention, datesIn, isPartOf } from "./dates";
import type { Exhibit, Span } from "./evidence";
import { wordsFor } from "./glossary";
import { periodOf } from "./query-scope";
import { readsAsAStatement } from "./vocabulary";

/** Words of a sentence that name rows: one of their cells, as it is stored or as people say it. */
export type RowName = Span & { column: number; rows: number[] };

/** A column of dates, or a year and a month that have a column each. */
type Timeline = { column: number; dates: Partial<DateMention>[] };

/** The texts and keys that a sentence names. `glossary` gives stored values in Chinese, as in "北京 Beijing". */
export function rowNamesIn(sentence: string, exhibit: Exhibit, glossary: string[]): RowName[] {
  const { rows, outputs } = exhibit.result;
  const lowered = sentence.toLowerCase();
  const translations = /\p{Script=Han}/u.test(sentence) ? translationsIn(glossary) : new Map<string, string>();

  const all = exhibit.columns.flatMap(({ name: title }, column) => {
    const keyOf = /^(.*?)_?(?:id|编号)$/i.exec(title)?.[1];
    const nouns = keyOf === undefined ? [] : wordsFor(keyOf ? [keyOf] : (exhibit.tables[0] ?? []));
    const spansNaming = (cell: string): Span[] => {
      // A text that the model selected itself can only tell rows apart.
      if (outputs[column]?.constant && (rows.length === 1 || /\d/.test(cell))) return [];
      if (/^\d+$/.test(cell)) return spansOfKey(cell, nouns, lowered);
      if (!isName(cell)) return [];
      return [cell, translations.get(cell)].flatMap((name) => (name ? spansOf(name, lowered) : []));
    };
    const names = new Map<string, RowName>();
    rows.forEach((cells, row) => {
      for (const { start, end } of spansNaming(cells[column]?.toLowerCase() ?? "")) {
        const name = names.get(`${start} ${end}`) ?? { start, end, column, rows: [] };
        names.set(`${start} ${end}`, name);
        name.rows.push(row);
      }
    });
    return [...names.values()];
  });
  // "North" is not named by "North East".
  const isInside = (a: Span, b: Span): boolean =>
    b.start <= a.start && a.end <= b.end && b.end - b.start > a.end - a.start;
  return all.filter((name) => !all.some((other) => isInside(name, other)));
}

/** The rows that a date names, if the result has one timeline. */
export function rowsDated(mention: DateMention, exhibit: Exhibit): RowName | undefined {
  const timeline = timelineOf(exhibit);
  const rows = timeline?.dates.flatMap((date, row) => (isPartOf(mention, date) ? row : [])) ?? [];
  return timeline && rows.length > 0 ? { ...mention, column: timeline.column, rows } : undefined;
}

export function timelineOf(exhibit: Exhibit): Timeline | undefined {
  const { rows, outputs } = exhibit.result;
  const columnsLike = (title: RegExp, cell: RegExp): number[] =>
    exhibit.columns.flatMap(({ name }, column) =>
      title.test(name) && !outputs[column]?.constant && rows.every((row) => cell.test(row[column] ?? "")) ? column : [],
    );
  const [dated, another] = columnsLike(/./, /^\d{4}-\d\d(-\d\d)?($|[ T]\d\d:)/);
  if (another !== undefined) return undefined;
  if (dated !== undefined) return { column: dated, dates: rows.map((cells) => datesIn(cells[dated] ?? "")[0] ?? {}) };

  const [year] = columnsLike(/year|年/i, /^(19|20)\d\d$/);
  const [month] = columnsLike(/month|月/i, /^[01]?\d$/);
  const column = year ?? month;
  const [onlyYear, secondYear] = new Set(periodOf(exhibit).map((bound) => bound.year));
  const dates = rows.map((cells) => ({
    year: year === undefined ? (secondYear ? undefined : onlyYear) : Number(cells[year]),
    month: month === undefined ? undefined : Number(cells[month]),
  }));
  return column === undefined ? undefined : { column, dates };
}

function translationsIn(glossary: string[]): Map<string, string> {
  const pairs = glossary.flatMap((text) => [...text.matchAll(/(\p{Script=Han}{2,8})[ (（]([A-Z]\w+(?: [A-Z]\w+)*)/gu)]);
  return new Map(pairs.map(([, chinese = "", stored = ""]) => [stored.toLowerCase(), chinese]));
}

/** Anyone who can write to a cell can put a claim there, which must not pass for a name. */
function isName(cell: string): boolean {
  const isWorded = /\p{L}/u.test(cell) && !/^\d{4}-\d\d/.test(cell);
  return isWorded && cell.length >= 2 && cell.length <= 60 && !readsAsAStatement(cell);
}

function spansOfKey(key: string, nouns: string[], sentence: string): Span[] {
  if (nouns.length === 0) return [];
  const noun = nouns.map((word) => word.replace(/s$/, "")).join("|");
  const pattern = new RegExp(`(?:${noun})[\\s*]*(?:id|no\\.|number|#|编号)?[\\s*:]*${key}(?![\\d%]|[.,]\\d)`, "g");
  return [...sentence.matchAll(pattern)].map(({ 0: whole, index }) => ({ start: index, end: index + whole.length }));
}

function spansOf(name: string, sentence: string): Span[] {
  const joinsAWord = (inside: string | undefined, outside: string | undefined): boolean =>
    /^[a-z\d]{2}$/.test(`${inside}${outside ?? ""}`);
  const spans: Span[] = [];
  for (let start = sentence.indexOf(name); start >= 0; start = sentence.indexOf(name, start + name.length)) {
    const plural = /[a-z]$/.test(name) && /^e?s\b/.exec(sentence.slice(start + name.length));
    const end = start + name.length + (plural ? plural[0].length : 0);
    if (!joinsAWord(name[0], sentence[start - 1]) && !joinsAWord(name.at(-1), sentence[end]))
      spans.push({ start, end });
  }
  return spans;
}
