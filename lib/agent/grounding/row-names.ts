import { seenRows } from "./cells";
import { type DateMention, datesIn, isPartOf, monthsIn } from "./dates";
import type { Exhibit } from "./evidence";

export type Span = { start: number; end: number };
/** Words of a sentence that name rows: one of their cells, as it is stored or as people say it. */
export type RowName = Span & { column: number; rows: Set<number> };

const joinsARange = /^\s*(?:[-–—~至到]|to|through|until)\s*$/i;
const opensAPeriod = /(?:\b(?:between|since|after|before|until|as of|by) |自|截至)$/i;
const introducesAKey = "\\bid|\\bno\\.|#|编号|客户|用户|订单|商品|产品|^\\|";

/** `glossary` holds texts that give stored values in Chinese, as in "北京 Beijing". */
export function rowNamesIn(sentence: string, exhibit: Exhibit, glossary: string[]): RowName[] {
  const lowered = sentence.toLowerCase();
  const dates = singleDatesIn(sentence);
  const translations = /\p{Script=Han}/u.test(sentence) ? translationsIn(glossary) : new Map<string, string>();

  const all = exhibit.columns.flatMap(({ names: [title = ""] }, column) => {
    const keyNoun = /^(?:([a-z]+)_)?id$/i.exec(title);
    const spansNaming = (cell: string): Span[] => {
      const date = /month|月/i.test(title) && /^\d\d?$/.test(cell) ? { month: Number(cell) } : dateIn(cell);
      if (date) return dates.filter((mention) => isPartOf({ ...mention, year: date.year && mention.year }, date));
      if (keyNoun && /^\d+$/.test(cell)) return spansOfKey(cell, keyNoun[1], lowered);
      if (!isName(cell, column, exhibit.columns.length)) return [];
      const spans = [cell, translations.get(cell)].flatMap((name) => (name ? spansOf(name, lowered) : []));
      // A year that has a column of its own names its rows from within a date too.
      return spans.map((span) => dates.find(({ start, end }) => start <= span.start && span.end <= end) ?? span);
    };
    const names = new Map<string, RowName>();
    seenRows(exhibit).forEach((cells, row) => {
      for (const { start, end } of spansNaming(cells[column]?.toLowerCase() ?? "")) {
        const name = names.get(`${start} ${end}`) ?? { start, end, column, rows: new Set<number>() };
        names.set(`${start} ${end}`, name);
        name.rows.add(row);
      }
    });
    return [...names.values()];
  });
  // "North" is not named by "North East".
  const isInside = (a: Span, b: Span): boolean =>
    b.start <= a.start && a.end <= b.end && b.end - b.start > a.end - a.start;
  return all.filter((name) => !all.some((other) => isInside(name, other))).sort((a, b) => a.start - b.start);
}

/** The ends of "October to December" name a period rather than a row. */
function singleDatesIn(sentence: string): DateMention[] {
  const full = datesIn(sentence);
  const bare = monthsIn(sentence).filter(({ start }) => !full.some((date) => date.start <= start && start < date.end));
  const dates = [...full, ...bare].sort((a, b) => a.start - b.start);
  const isBound = ({ start }: Span): boolean => opensAPeriod.test(sentence.slice(0, start));
  const between = (a: Span, b: Span): string => sentence.slice(a.end, b.start).replace(" and ", isBound(a) ? "-" : "&");
  const areJoined = (a?: Span, b?: Span): boolean => Boolean(a && b && joinsARange.test(between(a, b)));
  return dates.filter(
    (date, place) => !isBound(date) && !areJoined(dates[place - 1], date) && !areJoined(date, dates[place + 1]),
  );
}

function dateIn(cell: string): Partial<DateMention> | undefined {
  return /^\d{4}-\d\d(-\d\d)?($|[ t]\d\d:)/.test(cell) ? datesIn(cell)[0] : undefined;
}

function translationsIn(glossary: string[]): Map<string, string> {
  const pairs = glossary.flatMap((text) => [...text.matchAll(/(\p{Script=Han}{2,8})[ (（]([A-Z]\w+(?: [A-Z]\w+)*)/gu)]);
  return new Map(pairs.map(([, chinese = "", stored = ""]) => [stored.toLowerCase(), chinese]));
}

function isName(cell: string, column: number, width: number): boolean {
  if (/^(19|20)\d\d$/.test(cell)) return column < width - 1;
  return cell.length >= 2 && cell.length <= 200 && /\p{L}/u.test(cell);
}

function spansOfKey(key: string, noun: string | undefined, sentence: string): Span[] {
  const pattern = new RegExp(`(?<=(?:${introducesAKey}|${noun ?? "#"})[\\s*]*)${key}(?![\\d%]|[.,]\\d)`, "g");
  return [...sentence.matchAll(pattern)].map(({ index }) => ({ start: index, end: index + key.length }));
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
