import type Decimal from "decimal.js";
import { LRUCache } from "lru-cache";
import { previewRows } from "../prompts/preview";
import { type DateMention, datesIn, isPartOf } from "./dates";
import type { Evidence, Exhibit } from "./evidence";
import { Exact, type Figure, figuresIn, numberIn, statedBy, valuesIn } from "./figures";

// What comes before a figure that is a condition or a label rather than a finding.
const introducesCondition =
  /(over|above|under|below|than|least|most|exceeds?|exceeding|between|top|bottom|first|last|past|next|[<>≤≥#]|超过|[高低大小多少]于|不足|[前后近第]|过去)\s*\p{Sc}?$/iu;

// Each figure of a reply is held against the same few texts.
const knownValues = new LRUCache<string, Decimal[]>({ max: 200 });

export function isRowCount(figure: Figure, { result }: Exhibit, sentence: string): boolean {
  const [first = [], second] = result.rows;
  // The one row of an aggregate counts nothing, and the rows of a cut result count only what is shown.
  if (!second && first.length === 1 && numberIn(first[0] ?? "")) return false;
  if (result.truncated && !/(first|前)\s*$/i.test(sentence.slice(0, figure.start))) return false;
  return !figure.isPercent && figure.scale === 1 && statedBy(figure)(new Exact(result.rows.length));
}

/** "10 products" beside a list of products is a claim about its length, whichever of its cells happens to be 10. */
export function countsItsRows({ end }: Figure, { result, columns }: Exhibit, sentence: string): boolean {
  const noun = /^[\s*]*([a-z]+)s\b/i.exec(sentence.slice(end))?.[1]?.toLowerCase();
  const [first = [], second] = result.rows;
  return (
    second !== undefined && columns.some(({ names }, column) => names[0] === noun && !numberIn(first[column] ?? ""))
  );
}

export function isInTexts(figure: Figure, texts: string[]): boolean {
  const isStated = statedBy(figure);
  return texts.some((text) => valuesOfText(text).some(isStated));
}

export function valuesOfText(text: string): Decimal[] {
  const values = knownValues.get(text) ?? valuesIn(withoutDates(text));
  knownValues.set(text, values);
  return values;
}

/** "#1", "2nd" and 第3 give a place among a result's rows. */
export function isRank({ start, end }: Figure, { result }: Exhibit, sentence: string): boolean {
  const isOrdinal = /(#|\bno\.|number|\brank(s|ed)?|第|排名)\s?$/i.test(sentence.slice(0, start));
  const place = Number(sentence.slice(start, end));
  return (isOrdinal || /^(st|nd|rd|th)\b/.test(sentence.slice(end))) && place <= result.rows.length;
}

/** Whether the sentence uses a figure of these texts as they do: beside the same word, or as a condition. */
export function isRestated(figure: Figure, sentence: string, texts: string[]): boolean {
  const [before, after] = neighbours(figure, sentence);
  const isCondition =
    introducesCondition.test(sentence.slice(0, figure.start)) || yearOf(figure, sentence) !== undefined;
  const isStated = statedBy({ ...figure, isNegative: false, side: undefined });
  return texts.some((text) =>
    figuresIn(text).some((original) => {
      const [value] = valuesIn(text.slice(original.start, original.end));
      if (!value || !isStated(value)) return false;
      const [wasBefore, wasAfter] = neighbours(original, text);
      return (
        isCondition || (before !== undefined && before === wasBefore) || (after !== undefined && after === wasAfter)
      );
    }),
  );
}

export function isKnownDate(mention: Partial<DateMention>, evidence: Evidence): boolean {
  const { exhibits, texts, dates, background, questions, calls } = evidence;
  const isIn = (text: string | null): boolean =>
    text !== null && /\d/.test(text) && datesIn(text).some((known) => isPartOf(mention, known));
  if ([...dates, ...calls.flatMap(periodBounds), ...questions, ...texts, ...background].some(isIn)) return true;
  return exhibits.some(({ result }) =>
    result.rows.slice(0, previewRows).some((cells) => cells.some(isIn) || isSpreadOver(cells, mention)),
  );
}

/** The year that a figure is, where it stands as one. */
export function yearOf({ start, end }: Figure, sentence: string): number | undefined {
  const text = sentence.slice(start, end);
  const isAmount =
    /(\p{Sc}|\b(is|are|was|were)\s|[为是共有]\s?)$/u.test(sentence.slice(0, start)) &&
    !/^\s?年/.test(sentence.slice(end));
  return /^(19|20)\d\d$/.test(text) && !isAmount ? Number(text) : undefined;
}

/** Blanks out dates and times, whose parts are no figures. */
export function withoutDates(text: string): string {
  const dateless = datesIn(text).reduce((rest, date) => blank(rest, date), text);
  return dateless.replace(/\b\d\d?:\d\d(:\d\d(\.\d+)?)?([-+]\d\d)?/g, (time) => " ".repeat(time.length));
}

export function blank(text: string, { start, end }: { start: number; end: number }): string {
  return text.slice(0, start) + "\u2588".repeat(end - start) + text.slice(end);
}

/** A query's date literals, each with the day before it, on which a half-open period ends. */
function periodBounds(call: string): string[] {
  return (call.match(/\d{4}-\d\d-\d\d/g) ?? []).flatMap((date) => [
    date,
    new Date(Date.parse(date) - 86_400_000).toJSON() ?? date,
  ]);
}

/** A row can hold a date as separate numbers: a year and a month. */
function isSpreadOver(cells: (string | null)[], { year, month, day }: Partial<DateMention>): boolean {
  return [year, month, day].every((part) => part === undefined || cells.includes(String(part)));
}

function neighbours({ start, end }: Figure, text: string): (string | undefined)[] {
  const lowered = text.toLowerCase();
  const before = /([a-z]+|\p{Lo})[^\p{L}\d.]*$/u.exec(lowered.slice(Math.max(0, start - 40), start))?.[1];
  const after = /^[^\p{L}\d.,?]*([a-z]+|\p{Lo})/u.exec(lowered.slice(end, end + 40))?.[1];
  return [before, after?.replace(/s$/, "")];
}
