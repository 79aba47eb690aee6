import { type DateMention, datesIn, isPartOf } from "./dates";
import type { Evidence, Exhibit } from "./evidence";
import { type Figure, figuresIn } from "./figures";
import { rowNamesIn } from "./row-names";
import { isLeadIn } from "./sentences";
import { isInTexts, isRestated, withoutDates, yearOf } from "./support";
import { tieSentence } from "./tie-sentence";
import { makesAClaim, negation } from "./vocabulary";

/** "grounded": it states something of the evidence. "neutral": it states nothing that needs any. */
export type Judgement = "grounded" | "neutral" | "unfounded";

/** Beside a result, a sentence must be tied to it whole. `heading` is the lead-in of its list. */
export function judgeSentence(sentence: string, evidence: Evidence, heading = ""): Judgement {
  const { exhibits, calculations, isEarlier, background } = evidence;
  if (exhibits.length === 0) return judgeFigures(sentence, evidence);
  const text = `${heading.replace(/[:：][\s*]*$/, ",")} ${sentence}`.trim();
  const ties = [
    ...exhibits.map((exhibit) => tieSentence(text, exhibit, evidence, exhibits.length === 1 && !isEarlier)),
    ...calculations.map((one) => tieSentence(text, exhibitOfCalculation(one), evidence, calculations.length === 1)),
  ];
  if (ties.includes("finding")) return "grounded";
  if (ties.includes("empty") && isLeadIn(sentence)) return "neutral";
  // A later turn may be about something else, such as what the query does.
  const isOfTheRows =
    makesAClaim(text) || negation.test(text) || exhibits.some((one) => rowNamesIn(text, one, background).length > 0);
  return isEarlier && !isOfTheRows ? judgeFigures(sentence, { ...evidence, texts: [] }) : "unfounded";
}

function exhibitOfCalculation({ input, text }: Evidence["calculations"][number]): Exhibit {
  const quotient = /\b100\b/.test(input) ? "percent" : "ratio";
  const name = input.includes("/") ? quotient : input.includes("-") ? "difference" : "total";
  const result = { source: "", rows: [[text]], truncated: false, sql: "", outputs: [], verified: false };
  return { result, columns: [{ name, stored: [] }], tables: [] };
}

/** Where the evidence is itself prose, each figure and date must occur in it. */
function judgeFigures(sentence: string, evidence: Evidence): Judgement {
  const dates = datesIn(sentence);
  const figures = figuresIn(withoutDates(sentence));
  const unmatched = figures.filter((figure) => !isInTexts(figure, evidence.texts));
  const hasFinding = unmatched.length < figures.length;
  if (!dates.every((date) => isKnownDate(date, evidence))) return "unfounded";
  if (!unmatched.every((figure) => isContext(figure, sentence, evidence, hasFinding))) return "unfounded";
  return hasFinding || dates.length > 0 ? "grounded" : "neutral";
}

/** Whether a figure only sets the scene: a year, a condition of the question, a skill's rule. */
function isContext(figure: Figure, sentence: string, evidence: Evidence, besideAFinding: boolean): boolean {
  const year = yearOf(figure, sentence);
  if (year !== undefined && (isKnownDate({ year }, evidence) || isInTexts(figure, evidence.questions))) return true;
  if (isInTexts(figure, evidence.background)) return true;
  // "The total is 5000, right?" must not be confirmed in its own words.
  const wasPutToUse = besideAFinding || isInTexts(figure, evidence.calls);
  const assertsNothing = /[?？]\s*$|\b(no|not|cannot|can't)\b|[无没不]/i.test(sentence);
  return (wasPutToUse || assertsNothing) && isRestated(figure, sentence, evidence.questions);
}

function isKnownDate(mention: Partial<DateMention>, { texts, dates, background, questions, calls }: Evidence): boolean {
  const known = [...dates, ...calls, ...questions, ...texts, ...background].flatMap(datesIn);
  return known.some((date) => isPartOf(mention, date));
}
