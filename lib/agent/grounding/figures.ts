import Decimal from "decimal.js";
import { chineseNumber, englishNumber, spokenRatio, valueOfRatio, valueOfWords } from "./number-words";

/** Enough digits for any value that a result holds to be compared exactly. */
export const Exact = Decimal.clone({ precision: 200 });

/** A figure's value without its scale word, and the size of its last digit. */
type Reading = { value: Decimal; step: Decimal };

export type Figure = {
  start: number;
  end: number;
  /** Where the words that qualify it begin, such as "about" or "over". */
  from: number;
  /** Undefined for digits that make no number, such as "1.2.3". */
  reading?: Reading;
  /** What its scale word multiplies by. */
  scale: number;
  isPercent: boolean;
  isNegative: boolean;
  /** A word such as "about" stands by it, so its trailing zeros may be rounding. */
  isRough: boolean;
  /** A word such as "over" or "under" says on which side of it the value lies. */
  side?: "above" | "below";
};

const scales: Record<string, number> = {
  ...{ k: 1e3, thousand: 1e3, m: 1e6, mn: 1e6, million: 1e6, b: 1e9, bn: 1e9, billion: 1e9, trillion: 1e12 },
  ...{ 千: 1e3, 万: 1e4, 十万: 1e5, 百万: 1e6, 千万: 1e7, 亿: 1e8, 万亿: 1e12 },
};

// Digits that follow letters belong to a code (P001, Q3), unless the letters are a currency.
const digits =
  "(?:(?<![A-Za-z_\\d])|(?<=USD|EUR|GBP|CNY|RMB|JPY))(?:\\d{1,3}(?:[\\u00a0\\u202f' ]\\d{3}(?!\\d))+|\\d+)(?:[.,]\\d+)*";
const scaleWord =
  "\\s?(?:万亿|[十百千]?万|亿|千(?![克米瓦]))|\\s(?:thousand|million|billion|trillion)\\b|(?:k|mn?|bn?)\\b";
const percentWord = "\\s?(?:[%％]|per ?cent|个百分点)";
const figurePattern = new RegExp(
  `(?<ratio>${spokenRatio})|(?<number>${digits}|${englishNumber}|${chineseNumber})(?:\\*{0,2}(?<scale>${scaleWord}))?(?:\\*{0,2}(?<percent>${percentWord}))?`,
  "gi",
);
const roughBefore =
  /(about|around|roughly|approximately|nearly|almost|some|大约|将近|约[为是有]?|(?<!最)近|[~≈])[\s*]*\p{Sc}?$/iu;
const aboveBefore = /(\bover|\babove|more than|at least|exceed(?:s|ed|ing)|超过|[高多大]于|逾)[\s*]*\p{Sc}?$/iu;
const belowBefore = /(\bunder|\bbelow|(?:less|fewer) than|不[到足]|[低少小]于)[\s*]*\p{Sc}?$/iu;
const minusBefore = /(?:^|[\s(:：为是*\p{Sc}])[-−]\p{Sc}?$/u;

export function figuresIn(text: string): Figure[] {
  const plain = text.replace(/[０-９]/g, (digit) => digit.normalize("NFKC"));
  return [...plain.matchAll(figurePattern)].map(({ 0: whole, index: start, groups = {} }): Figure => {
    const before = plain.slice(Math.max(0, start - 20), start);
    const end = start + whole.length;
    const side = aboveBefore.test(before) ? "above" : belowBefore.test(before) ? "below" : undefined;
    const qualifier = aboveBefore.exec(before) ?? belowBefore.exec(before) ?? roughBefore.exec(before);
    const from = start - (qualifier?.[0].length ?? 0);
    if (groups.ratio) {
      const { value, isPercent, isRough } = valueOfRatio(groups.ratio);
      const reading = Number.isFinite(value) ? readingOf(String(value)) : undefined;
      if (reading && isRough) reading.step = new Exact(isPercent ? 8 : 0.4);
      return { start, end, from, side, reading, isPercent, scale: 1, isNegative: false, isRough: false };
    }
    return {
      start,
      end,
      from,
      side,
      reading: read(groups.number ?? ""),
      scale: scaleOf(groups.scale ?? ""),
      isPercent: groups.percent !== undefined,
      isNegative: minusBefore.test(before),
      isRough: roughBefore.test(before) || /^.{0,2}左右/.test(plain.slice(end, end + 4)),
    };
  });
}

export function scaleOf(word: string): number {
  return scales[word.trim().toLowerCase()] ?? 1;
}

/** Tests whether the figure is a value, rounded to the digits that it shows. A fall may be told without its minus. */
export function statedBy(figure: Figure): (value: Decimal) => boolean {
  const { reading, scale, isNegative, isPercent, isRough, side } = figure;
  if (!reading) return () => false;
  const roundedTo = isRough || side ? Exact.max(reading.step, lastSignificantPlace(reading.value)) : reading.step;
  const tolerance = roundedTo.times(scale).div(side ? 1 : 2);
  const stated = reading.value.times(scale);
  const low = side === "above" ? stated : Exact.max(stated.minus(tolerance), side ? stated.times(0.75) : 0);
  const high = side === "below" ? stated : stated.plus(tolerance);
  const isWithin = (size: Decimal): boolean => size.gte(low) && size.lte(high);
  return (value) =>
    !(isNegative && value.gt(0)) && (isWithin(value.abs()) || (isPercent && isWithin(value.abs().times(100))));
}

/** What the figures of a piece of evidence stand for. */
export function valuesIn(text: string): Decimal[] {
  return figuresIn(text).flatMap(({ reading, scale, isNegative }) =>
    reading ? reading.value.times(isNegative ? -scale : scale) : [],
  );
}

/** The value of a cell that is a number. */
export function numberIn(cell: string): Decimal | undefined {
  return /^-?\d+(\.\d+)?(e[-+]?\d{1,3})?$/i.test(cell) ? new Exact(cell) : undefined;
}

/** English separators where they fit, and otherwise continental ones: "1.234,50". */
function read(number: string): Reading | undefined {
  if (!/^\d/.test(number)) return readingOf(String(valueOfWords(number)));
  const text = number.replace(/[\u00a0\u202f' ]/g, "");
  if (/^(\d+|\d{1,3}(,\d{2,3})*,\d{3})(\.\d+)?$/.test(text)) return readingOf(text.replaceAll(",", ""));
  if (/^(\d+|\d{1,3}(\.\d{3})+)(,\d+)?$/.test(text)) return readingOf(text.replaceAll(".", "").replace(",", "."));
  return undefined;
}

function readingOf(text: string): Reading {
  return { value: new Exact(text), step: new Exact(10).pow(-(text.split(".")[1]?.length ?? 0)) };
}

function lastSignificantPlace(value: Decimal): Decimal {
  return new Exact(10).pow(value.e - value.precision() + 1);
}
