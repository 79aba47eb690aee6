import { stemmer } from "stemmer";
import { type DateMention, datesIn, isPartOf, monthsIn } from "./dates";
import type { Evidence, Exhibit, Span } from "./evidence";
import { type Figure, figuresIn, numberIn } from "./figures";
import { aggregateNamed, aggregates, wordsFor, wordsOf } from "./glossary";
import type { Measure } from "./measures";
import { isItsPeriod, keptEnd, requiredValues } from "./query-scope";
import { type RowName, rowNamesIn, rowsDated } from "./row-names";
import { blank, isInTexts, isRestated, yearOf } from "./support";
import { currenciesIn } from "./units";
import { type Claim, claimWords, counters, fillers, joints } from "./vocabulary";

/** A piece of a sentence, by what it stands for in the result. */
export type Token = Span &
  (
    | ({ kind: "name" } & RowName)
    | { kind: "figure"; figure: Figure }
    | { kind: "measure"; measures: Measure[]; word: string; isUnit?: boolean }
    | { kind: "label"; columns: number[] }
    | { kind: "claim"; claim: Claim }
    | { kind: "joint"; joint: keyof typeof joints }
    /** A word for a table that was read, a condition of the query, or a word of the question. */
    | { kind: "table" | "condition" | "asked" }
  );

/** `question` is empty unless its words may be used. */
export type Reading = { exhibit: Exhibit; measures: Measure[]; evidence: Evidence; question: string };

const mereMarks = /^[\s*_.:'’"“”()（）：。!—–-]*$/;

/** Takes a sentence apart. Undefined if any word of it stands for nothing in the result, its query or the question. */
export function readSentence(sentence: string, reading: Reading): Token[] | undefined {
  const { exhibit, measures, evidence, question } = reading;
  const tokens: Token[] = [];
  let rest = sentence;
  const take = (found: Token[]): void => {
    tokens.push(...found);
    rest = found.reduce(blank, rest);
  };
  const spansOf = (pattern: RegExp): Span[] =>
    [...rest.matchAll(pattern)].map(({ 0: whole, index }) => ({ start: index, end: index + whole.length }));
  const takeClaims = (): void => {
    for (const [claim, words] of Object.entries(claimWords) as [Claim, RegExp][])
      take(spansOf(words).map((span) => ({ ...span, kind: "claim", claim })));
  };

  const measureWords = measures.map(({ words }) => words);
  // A text with a figure in it may label a row, but not read as one of the row's amounts.
  const names = rowNamesIn(sentence, exhibit, evidence.background).filter(({ start, end, column }) => {
    const text = sentence.slice(start, end);
    const isKey =
      /(?:id|编号)$/i.test(exhibit.columns[column]?.name ?? "") &&
      exhibit.result.rows.every((cells) => numberIn(cells[column] ?? ""));
    return isKey || figuresIn(text).length === 0 || (column === 0 && wordsAmong(text, measureWords).length === 0);
  });
  take(names.map((name) => ({ ...name, kind: "name" })));
  const dates = datesOf(rest, reading);
  if (!dates) return undefined;
  take(dates);
  if (keptEnd(exhibit)?.sign === 1)
    take(spansOf(topRows(exhibit.result.rows.length)).map((span) => ({ ...span, kind: "condition" })));
  const figures = figuresIn(rest).map((figure) => tokenOfFigure(figure, sentence, reading));
  for (const { currency, ...span } of currenciesIn(rest)) {
    const priced = measures.filter((measure) => measure.currency === currency);
    const isOfCondition = figures.some(
      ({ kind, start, end }) => kind === "condition" && start <= span.end && span.start <= end,
    );
    take([
      isOfCondition
        ? { ...span, kind: "condition" }
        : { ...span, kind: "measure", word: "", isUnit: true, measures: priced },
    ]);
  }
  take(figures);

  // In a single row "highest" may be a column's name. Among several it is always a claim.
  const beforeClaims = rest;
  if (exhibit.result.rows.length > 1) takeClaims();
  for (const { word, holders, ...span } of wordsAmong(rest, measureWords))
    take([{ ...span, kind: "measure", word, measures: measures.filter((_, place) => holders.includes(place)) }]);
  takeClaims();
  const labels = exhibit.columns.map(({ name, stored }, column) =>
    measures.some((measure) => measure.column === column) ? [] : wordsFor([name, ...stored]),
  );
  take(wordsAmong(rest, labels).map(({ start, end, holders }) => ({ start, end, kind: "label", columns: holders })));
  const others = {
    table: wordsFor(exhibit.tables.flat()),
    condition: requiredValues(exhibit).flatMap(wordsOf),
    asked: askedWords(question, evidence),
  };
  for (const [kind, words] of Object.entries(others) as [keyof typeof others, string[]][])
    take(wordsAmong(rest, [words]).map(({ start, end }) => ({ start, end, kind })));

  for (const [joint, words] of Object.entries(joints) as [keyof typeof joints, RegExp][]) {
    const found = [...beforeClaims.replaceAll("达到", "达达").matchAll(words)];
    const free = found.filter(({ 0: whole, index }) => rest.startsWith(whole, index));
    take(free.map(({ 0: whole, index }) => ({ start: index, end: index + whole.length, kind: "joint", joint })));
  }
  rest = spansOf(fillers).reduce(blank, rest);
  const counts = measures.filter(({ isCount }) => isCount);
  take(spansOf(counters).map((span) => ({ ...span, kind: "measure", word: "", isUnit: true, measures: counts })));
  return mereMarks.test(rest.replaceAll("█", "")) ? tokens.sort((a, b) => a.start - b.start) : undefined;
}

/** Each date names rows, is today, or is the query's own period. */
function datesOf(text: string, { exhibit, evidence }: Reading): Token[] | undefined {
  const full = datesIn(text);
  const rest = full.reduce(blank, text);
  const years = figuresIn(rest).flatMap((figure): DateMention[] => {
    const year = yearOf(figure, rest);
    return year ? [{ start: figure.start, end: figure.end, year }] : [];
  });
  const [today = {}] = datesIn(evidence.dates[0] ?? "");
  const mentions = [...full, ...years, ...monthsIn(rest)].sort((a, b) => a.start - b.start);
  const names = mentions.map((mention) => rowsDated(mention, exhibit));
  const period = mentions.filter((date, place) => !names[place] && !(date.day && isPartOf(date, today)));
  if (!isItsPeriod(period, exhibit)) return undefined;
  return mentions.map(({ start, end }, place) => {
    const name = names[place];
    const isOfAllRows = name && name.rows.length > 1 && name.rows.length === exhibit.result.rows.length;
    return name && !isOfAllRows ? { ...name, kind: "name" } : { start, end, kind: "condition" };
  });
}

function topRows(count: number): RegExp {
  const spelt = ["", "", "two|两|二", "three|三", "four|四", "five|五"][count] || count;
  return new RegExp(`(?:\\btop |前)(?:${count}|${spelt})(?![\\da-z%])[名个]?`, "gi");
}

/** A figure of the question that the query used as a condition may be said again, in the question's own words. */
function tokenOfFigure(figure: Figure, sentence: string, { exhibit, evidence, question }: Reading): Token {
  const span = { start: figure.from, end: figure.end };
  const conditions = exhibit.result.sql.replace(/\b(?:limit|by)\s+[\d\s,]+/gi, "");
  const wasUsed = isInTexts({ ...figure, side: undefined }, [conditions, ...evidence.calls]);
  const isCondition = wasUsed && isRestated(figure, sentence, [question]);
  return isCondition ? { ...span, kind: "condition" } : { ...span, kind: "figure", figure };
}

/** The question's words, but for names, tables, stored values and aggregates: those the query must have used. */
function askedWords(question: string, { shown }: Evidence): string[] {
  const reserved = [...shown.flatMap(wordsOf), ...Object.values(aggregates).flat()];
  const stems = new Set(reserved.map(stemmer));
  const chinese = reserved.filter((word) => /\p{Script=Han}/u.test(word) && aggregateNamed(word) !== "count");
  const common = chinese.reduce((text, word) => text.replaceAll(word, " "), question.replace(/(?<=.)\b[A-Z]\w*/g, " "));
  return wordsOf(common).filter((word) => !stems.has(stemmer(word)));
}

/** Where the text has words of these lists, and which lists have each. Chinese is matched by its longest runs. */
function wordsAmong(text: string, lists: string[][]): (Span & { word: string; holders: number[] })[] {
  const stems = lists.map((words) => new Set(words.map(stemmer)));
  const isOwnWord = (word: string): boolean => !word.replace(fillers, "") || !word.replace(joints.and, "");
  const holdersOf = (word: string): number[] =>
    lists.flatMap((words, place) => {
      const isPart = word.length > 1 && /\p{Script=Han}/u.test(word) && words.some((known) => known.includes(word));
      return isPart || stems[place]?.has(stemmer(word)) ? place : [];
    });
  const found = [];
  for (const { 0: run, index } of text.matchAll(/\p{Script=Han}+|(?:(?!\p{Script=Han})\p{L})+/gu)) {
    const isChinese = /\p{Script=Han}/u.test(run);
    for (let start = 0; start < run.length; start += isChinese ? 1 : run.length) {
      const lengths = isChinese ? [8, 7, 6, 5, 4, 3, 2, 1] : [run.length];
      const words = lengths.map((length) => run.slice(start, start + length).toLowerCase());
      const word = words.find((one) => holdersOf(one).length > 0);
      if (!word || isOwnWord(word)) continue;
      found.push({ start: index + start, end: index + start + word.length, word, holders: holdersOf(word) });
      start += word.length - 1;
    }
  }
  return found;
}
