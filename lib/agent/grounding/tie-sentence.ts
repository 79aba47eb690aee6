import { claimHolds, ranked, signs } from "./claims";
import { type Clause, clausesOf, ofKind } from "./clauses";
import type { Evidence, Exhibit } from "./evidence";
import { Exact, figuresIn, statedBy } from "./figures";
import { aggregateNamed } from "./glossary";
import { holds, measuresOf } from "./measures";
import { isLimited } from "./query-scope";
import { type Reading, readSentence, type Token } from "./read-sentence";
import type { RowName } from "./row-names";
import { asksForAVerdict, negation } from "./vocabulary";

/** "finding": all that it says is in the result. "empty": it says nothing, as a lead-in does. */
export type Tie = "finding" | "empty" | undefined;

const mostRows = 200;
const longestSentence = 400;

/** Ties each word, figure and claim of a sentence to one result. Whatever cannot be tied is taken to be false. */
export function tieSentence(sentence: string, exhibit: Exhibit, evidence: Evidence, mayUseQuestion: boolean): Tie {
  const { rows, truncated } = exhibit.result;
  if (truncated || rows.length === 0 || rows.length > mostRows || sentence.length > longestSentence) return undefined;
  const measures = measuresOf(exhibit);
  // One row, or a list of names, is the query's answer, so a sentence may say what was asked. From a table of figures
  // the model draws the answer itself, and the question's words would be its own claim.
  const [asked = ""] = evidence.questions;
  const isTheAnswer = (rows.length === 1 || measures.length === 0) && !asksForAVerdict.test(asked);
  const question = mayUseQuestion && isTheAnswer && !negation.test(asked) ? asked : "";
  const reading = { exhibit, measures, evidence, question };

  const tokens = readSentence(sentence, reading);
  if (!tokens || !labelsFit(tokens, reading)) return undefined;
  if (!tokens.some(({ kind }) => kind === "figure" || kind === "claim")) return tieNames(sentence, tokens, reading);
  const clauses = clausesOf(tokens, reading);
  const isTied = (clause: Clause, _: number, all: Clause[]): boolean =>
    countsRows(clause, reading) ||
    (measureFits(clause, tokens, reading) && figureHolds(clause, all, reading) && claimHolds(clause, all, reading));
  return clauses?.every(isTied) && usesEachName(clauses) && usesEachMeasure(clauses) ? "finding" : undefined;
}

/** With no figure and no claim, a sentence may list all the rows, or give several cells of one. */
function tieNames(sentence: string, tokens: Token[], { exhibit }: Reading): Tie {
  const names = ofKind(tokens, "name");
  if (names.length === 0) return "empty";
  if (ofKind(tokens, "measure").some(({ isUnit }) => !isUnit) || ofKind(tokens, "joint").some((j) => j.joint !== "and"))
    return undefined;
  // A figure in a text would be all that the sentence seems to state.
  const isFigure = ({ start, end, column, rows: [row = 0] }: RowName): boolean =>
    figuresIn(sentence.slice(start, end)).length > 0 && /\p{L}/u.test(exhibit.result.rows[row]?.[column] ?? "");
  if (names.some(isFigure)) return undefined;
  const rows = exhibit.result.rows.map((_, row) => row);
  const columns = new Set(names.map(({ column }) => column));
  const isWhole =
    columns.size === 1
      ? rows.every((row) => names.some((name) => name.rows.includes(row)))
      : rows.some((row) => names.every((name) => name.rows.includes(row)));
  return isWhole ? "finding" : undefined;
}

/** Where several columns hold names, a column's word must stand by its own value, and nothing else may relate them. */
function labelsFit(tokens: Token[], { exhibit, measures }: Reading): boolean {
  if (exhibit.columns.length - measures.length < 2) return true;
  const names = ofKind(tokens, "name");
  const isOfSeveral = new Set(names.map(({ column }) => column)).size > 1;
  const texts = exhibit.result.rows[0]?.filter((cell) => /\p{L}/u.test(cell ?? "")) ?? [];
  if (names.length > 0 && texts.length > 1 && tokens.some(({ kind }) => kind === "asked")) return false;
  return ofKind(tokens, "label").every(({ start, end, columns }) => {
    const own = names.filter(({ column }) => columns.includes(column));
    const isBeside = own.some((name) => Math.max(name.start - end, start - name.end) <= 3);
    return names.length === 0 || (isOfSeveral ? isBeside : own.length > 0);
  });
}

/** "There are 3 regions", of a whole result in which each row is another one. */
function countsRows({ tokens, figure, claim, rows }: Clause, { exhibit, measures }: Reading): boolean {
  const { result } = exhibit;
  const isExact = figure && !figure.isPercent && !figure.side && statedBy(figure)(new Exact(result.rows.length));
  if (!isExact || claim || rows.length < Math.max(2, result.rows.length) || isLimited(exhibit)) return false;
  const isDistinct = (column: number): boolean =>
    new Set(result.rows.map((cells) => cells[column])).size === rows.length;
  const areStoredRows = exhibit.tables.length === 1 && !/\b(?:group|distinct|join)\b/i.test(result.sql);
  const nouns = tokens.filter((token) => /label|table|measure/.test(token.kind) && !("isUnit" in token));
  const isCounted = (token: Token): boolean =>
    token.kind === "label" ? token.columns.every(isDistinct) : token.kind === "table" && areStoredRows;
  return nouns.every(isCounted) && (nouns.length > 0 || measures.length === 0);
}

/** Whether the words call the column what it is: a mean a mean, and no amount of money a number of things. */
function measureFits({ tokens, measure, figure, claim }: Clause, all: Token[], { exhibit }: Reading): boolean {
  if (!measure || (!figure && !claim)) return true;
  const words = ofKind(all, "measure").filter(({ measures, isUnit }) => !isUnit && measures.includes(measure));
  const isQualified = measure.aggregate !== undefined && measure.aggregate !== "sum" && measure.aggregate !== "count";
  if (isQualified && words.length > 0 && !words.some(({ word }) => aggregateNamed(word) === measure.aggregate))
    return false;
  if (measure.isCount && exhibit.result.rows.length === 1) return true;
  const counted = tokens.some((token, place) => {
    const previous = tokens[place - 1];
    const isNoun = token.kind === "table" || token.kind === "label" || (token.kind === "asked" && !claim);
    return isNoun && previous?.kind === "figure" && token.start - previous.end <= 3;
  });
  const isMisnamed = exhibit.result.rows.length > 1 && words.length === 0 && ofKind(all, "table").length > 0;
  return !counted && !isMisnamed;
}

function figureHolds(clause: Clause, clauses: Clause[], reading: Reading): boolean {
  const { figure, measure, claim, rows, joint, named } = clause;
  if (!figure) return true;
  if (!measure) return false;
  const { exhibit } = reading;
  const sign = claim && measure.isChange && (claim === "rise" || claim === "fall") ? signs[claim] : 0;
  const isIn = (row: number): boolean => holds(exhibit, measure, row, figure, sign);
  if (joint === "against" && named.length === 0) {
    const isOfSameColumn = clauses[clauses.indexOf(clause) - 1]?.measure === measure;
    return isOfSameColumn && exhibit.result.rows.some((_, row) => !rows.includes(row) && isIn(row));
  }
  if (rows.length > 1 && (claim === "greatest" || claim === "least"))
    return isIn(ranked(measure, signs[claim], reading)[0]?.row ?? -1);
  return joint !== "than" || named.length > 0 ? rows.length === 1 && rows.every(isIn) : false;
}

/** In "the highest income and expenses", the claim is made of both. */
function usesEachMeasure(clauses: Clause[]): boolean {
  return clauses.every(({ tokens, measure }, place) => {
    const user = clauses.slice(place).find(({ figure, claim }) => figure || claim);
    return !ofKind(tokens, "measure").some(({ isUnit }) => !isUnit) || (user !== undefined && user.measure === measure);
  });
}

/** A name that no figure or claim is about would leave the reader to guess what is said of it. */
function usesEachName(clauses: Clause[]): boolean {
  if (clauses.some(({ claim }) => claim && claim !== "greatest" && claim !== "least")) return true;
  let waiting: number[] = [];
  for (const { named, figure, claim } of clauses) {
    if (named.some((column) => waiting.includes(column))) return false;
    waiting = figure || claim ? [] : [...waiting, ...named];
  }
  return waiting.length === 0;
}
