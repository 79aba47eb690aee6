import type Decimal from "decimal.js";
import { type Clause, ofKind } from "./clauses";
import { numberIn } from "./figures";
import type { Measure } from "./measures";
import { isLimited, keptEnd } from "./query-scope";
import type { Reading } from "./read-sentence";
import { timelineOf } from "./row-names";
import type { Claim } from "./vocabulary";

export const signs: Record<Claim, number> = { greatest: 1, least: -1, next: -1, more: 1, less: -1, rise: 1, fall: -1 };

/** Whether the rows bear out a clause's superlative, comparison or direction. */
export function claimHolds(clause: Clause, clauses: Clause[], reading: Reading): boolean {
  const { claim, figure } = clause;
  if (!claim) return true;
  const sign = signs[claim];
  const measure = clause.measure ?? clauses.slice(clauses.indexOf(clause)).find((one) => one.figure)?.measure;
  if (claim === "greatest" || claim === "least") return isExtreme(clause, sign, measure, reading);
  if (!measure || clauses.some((other) => other.measure && other.measure !== measure && !measure.isChange))
    return false;
  if (claim === "next") return isNext(clause, clauses, measure, reading);
  if (claim === "more" || claim === "less") return compares(clause, clauses, sign, measure, reading);
  // The sign of a change is tested with its figure.
  return measure.isChange ? figure !== undefined : moves(clauses, sign, measure, reading);
}

/** The rows from the greatest value to the least, or the other way. Empty if a row has no value. */
export function ranked(measure: Measure, sign: number, { exhibit }: Reading): { row: number; value: Decimal }[] {
  const { rows } = exhibit.result;
  const values = rows.flatMap((cells, row) => {
    const value = numberIn(cells[measure.column] ?? "");
    return value ? { row, value } : [];
  });
  return values.length < rows.length ? [] : values.sort((a, b) => sign * b.value.comparedTo(a.value));
}

function isExtreme(clause: Clause, sign: number, measure: Measure | undefined, reading: Reading): boolean {
  const { exhibit, question } = reading;
  const kept = keptEnd(exhibit);
  const isOnlyRow = exhibit.result.rows.length === 1;
  if (isOnlyRow || isLimited(exhibit)) {
    // "The most expensive" leaves the column to the question, and the query sorted by it.
    const isLeftToQuestion = isOnlyRow && question !== "" && ofKind(clause.tokens, "measure").length === 0;
    if (kept?.sign !== sign || !(isLeftToQuestion || (measure && kept.column === measure.column))) return false;
    if (isOnlyRow) return true;
  }
  const [first, second] = measure ? ranked(measure, sign, reading) : [];
  if (!first || !second || first.value.eq(second.value)) return false;
  const isOfNoRow = clause.figure !== undefined && clause.rows.length === exhibit.result.rows.length;
  return isOfNoRow || (clause.rows.length === 1 && clause.rows[0] === first.row);
}

function isNext(clause: Clause, clauses: Clause[], measure: Measure, reading: Reading): boolean {
  if (isLimited(reading.exhibit) && keptEnd(reading.exhibit)?.column !== measure.column) return false;
  const sign = clauses.some(({ claim }) => claim === "least") ? -1 : 1;
  const order = ranked(measure, sign, reading).map(({ row }) => row);
  const subjects = subjectsOf(clauses);
  const start = order.indexOf(subjects[0] ?? -1);
  return clause.named.length > 0 && subjects.length > 1 && subjects.every((row, place) => order[start + place] === row);
}

function compares(clause: Clause, clauses: Clause[], sign: number, measure: Measure, reading: Reading): boolean {
  const than = clauses.findIndex(({ joint }) => joint === "than");
  const [left, right, another] = subjectsOf(clauses);
  // In "5 more than", the figure is a difference, which no row holds.
  const claimed = clause.tokens.findIndex(({ kind }) => kind === "claim");
  const before = clause.tokens.slice(0, claimed).findLast(({ kind }) => kind !== "measure");
  if (before?.kind === "figure" || (clause.figure && clause.joint === "than") || another !== undefined) return false;
  const isBetween = than > 0 && clauses[than - 1]?.rows[0] === left && clauses[than]?.rows[0] === right;
  return isBetween && isMonotone([right, left], sign, measure, reading);
}

/** A rise or a fall is between the two dates that are named, or else from each row to the next. */
function moves(clauses: Clause[], sign: number, measure: Measure, reading: Reading): boolean {
  const timeline = timelineOf(reading.exhibit);
  const times = timeline?.dates.map(({ year = 0, month = 0, day = 0 }) => year * 10_000 + month * 100 + day) ?? [];
  // In "rose by 5", the figure is a difference.
  const givesItsSize = ({ tokens, figure }: Clause): boolean =>
    figure !== undefined && ofKind(tokens, "claim").some(({ start }) => start < figure.start);
  if (new Set(times).size < times.length || clauses.some(givesItsSize)) return false;
  const subjects = subjectsOf(clauses);
  if (subjects.length === 0 && isLimited(reading.exhibit)) return false;
  const rows = subjects.length > 0 ? subjects : times.map((_, row) => row);
  const inTime = rows.toSorted((a, b) => (times[a] ?? 0) - (times[b] ?? 0));
  const isToldInOrder = subjects.every((row, place) => row === inTime[place]);
  return times.length > 1 && rows.length > 1 && isToldInOrder && isMonotone(inTime, sign, measure, reading);
}

/** The row of each clause that names one, or -1 where the name fits several. */
function subjectsOf(clauses: Clause[]): number[] {
  return clauses.flatMap(({ named, rows: [row = -1, another] }) => {
    if (named.length === 0) return [];
    return another === undefined ? row : -1;
  });
}

function isMonotone(rows: (number | undefined)[], sign: number, { column }: Measure, { exhibit }: Reading): boolean {
  const values = rows.map((row) => numberIn(exhibit.result.rows[row ?? -1]?.[column] ?? ""));
  return values.slice(1).every((value, place) => {
    const previous = values[place];
    return value !== undefined && previous !== undefined && value.comparedTo(previous) === sign;
  });
}
