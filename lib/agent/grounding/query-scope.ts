import { type DateMention, datesIn, isPartOf } from "./dates";
import type { Exhibit } from "./evidence";
import { wordsOf } from "./glossary";

// What a query's text shows of the rows that it covers. Whatever is not plain to see here supports no sentence.

const lastSort =
  /\border\s+by\s+((?:(?!order\s+by)[^,])+?)(\s+desc|\s+asc)?(?:\s+nulls\s+\w+)?\s*(?:,[^()]*?)?\s(?:limit\s+\d+|fetch\s[\w\s]+)[\s;]*$/i;

/** Whether rows may have been left out by their place. */
export function isLimited({ result }: Exhibit): boolean {
  return /\b(?:limit|offset|fetch|row_number|rank|dense_rank)\b/i.test(result.sql);
}

/** The end of the range that a limited query kept (1 for the greatest), and the column, if it is in the result. */
export function keptEnd({ result, columns }: Exhibit): { sign: number; column?: number } | undefined {
  const [, key, direction = ""] = lastSort.exec(result.sql) ?? [];
  if (!key) return undefined;
  const words = wordsOf(key.replace(/\w+\./g, "")).join(" ");
  const isSelected = result.sql.indexOf(key) < result.sql.search(/\sfrom\s/i);
  const isKey = ({ name, stored }: Exhibit["columns"][number], place: number): boolean =>
    key === String(place + 1) ||
    words === wordsOf(name).join(" ") ||
    (isSelected && result.sql.toLowerCase().includes(`${key} as ${name}`.toLowerCase())) ||
    (isSelected && [stored[0], `${name} ${stored[0]}`, name].includes(words));
  const column = columns.findIndex(isKey);
  return { sign: /desc/i.test(direction) ? 1 : -1, column: column < 0 ? undefined : column };
}

/** The WHERE clause of a query that has no other query in it. */
export function conditionOf(sql: string): string | undefined {
  if (sql.match(/\bselect\b/gi)?.length !== 1) return undefined;
  return /\sfrom\s.*?\swhere\s(.{1,200}?)(?:\s(?:group by|order by|limit)\s.*)?[\s;]*$/is.exec(sql)?.[1];
}

/** The texts that every row was required to have. */
export function requiredValues({ result: { sql } }: Exhibit): string[] {
  if (/\b(?:or|not\s*\(|not\s+exists|not\s+in\s*\(\s*select|union|except)(?!\w)/i.test(sql)) return [];
  const matches = sql.matchAll(/(?:(?<![<>!])=|(?<!not\s)\bi?like)\s*'((?:[^']|'')*)'/gi);
  return [...matches].map(([, value = ""]) => value.replaceAll("''", "'"));
}

/** Whether one date covers the query's whole period, or two are its ends. */
export function isItsPeriod(mentions: Partial<DateMention>[], exhibit: Exhibit): boolean {
  const bounds = periodOf(exhibit);
  const [first, last] = [bounds[0], bounds.at(-1)];
  const [from, to = from, another] = mentions;
  if (!from || !to) return true;
  return first !== undefined && last !== undefined && !another && isPartOf(from, first) && isPartOf(to, last);
}

/** The query's dates and years in order. A half-open period ends on the day before its bound. */
export function periodOf({ result }: Exhibit): Partial<DateMention>[] {
  const literals = result.sql.matchAll(/(?:(<|>|<>|!=)\s*(?:date\s*)?'?)?\b((?:19|20)\d\d)(-\d\d(?:-\d\d)?)?\b/gi);
  const bounds = [...literals].map(([, operator, year = "", rest = ""]) => {
    if (operator === "<" && rest.length > 3) return new Date(Date.parse(year + rest) - 86_400_000).toJSON() ?? "";
    return operator && !rest ? "" : year + rest;
  });
  return bounds.includes("") ? [] : bounds.sort().map((bound) => datesIn(bound)[0] ?? { year: Number(bound) });
}
