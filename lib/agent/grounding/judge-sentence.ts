import { cellsHolding } from "./cells";
import { type ColumnFigure, keepsToColumns } from "./column-claims";
import { datesIn } from "./dates";
import type { Evidence } from "./evidence";
import { type Figure, figuresIn } from "./figures";
import { keepsToRows, type RowFigure } from "./row-claims";
import { rowNamesIn } from "./row-names";
import { keepsToExtremes } from "./superlatives";
import {
  blank,
  countsItsRows,
  isInTexts,
  isKnownDate,
  isRank,
  isRestated,
  isRowCount,
  withoutDates,
  yearOf,
} from "./support";

/** "grounded": it states something of the evidence. "neutral": it has no figure that needs any. */
export type Judgement = "grounded" | "neutral" | "unfounded";

/** Matches each figure and date of a sentence against the evidence. `heading` is that of its table or list. */
export function judgeSentence(sentence: string, evidence: Evidence, heading = ""): Judgement {
  const tables = evidence.exhibits.map((exhibit) => ({
    exhibit,
    names: rowNamesIn(sentence, exhibit, evidence.background),
    figures: [] as RowFigure[],
  }));
  // A name may hold digits of its own. One that the model selected itself vouches for none.
  const storedNames = tables.flatMap(({ exhibit, names }) =>
    names.filter((n) => !exhibit.result.outputs[n.column]?.constant),
  );
  const rest = storedNames.reduce((text, name) => blank(text, name), sentence);
  const dates = datesIn(sentence);
  if (!dates.every((date) => isKnownDate(date, evidence))) return "unfounded";

  const unmatched: Figure[] = [];
  const placed: ColumnFigure[] = [];
  let matched = 0;
  for (const figure of figuresIn(withoutDates(dates.reduce((text, date) => blank(text, date), rest)))) {
    const holders = tables
      .filter(({ exhibit, names }) => names.length > 0 || !countsItsRows(figure, exhibit, sentence))
      .map((table) => ({ table, cells: cellsHolding(figure, table.exhibit, sentence, heading) }))
      .filter(({ cells }) => cells.length > 0);
    const isOfNoRow =
      isInTexts(figure, evidence.texts) || evidence.exhibits.some((exhibit) => isRowCount(figure, exhibit, sentence));
    const [holder, another] = holders;
    const isPlace = evidence.exhibits.some((exhibit) => isRank(figure, exhibit, sentence));
    if (holder && !isOfNoRow && !isPlace && !isRestated(figure, sentence, evidence.questions)) {
      if (!another) holder.table.figures.push({ ...figure, rows: new Set(holder.cells.map(({ row }) => row)) });
      const columns = holders.flatMap(({ table, cells }) =>
        cells.flatMap((c) => table.exhibit.columns[c.column] ?? []),
      );
      placed.push({ ...figure, columns });
    }
    if (holder || isOfNoRow) matched++;
    else if (!isPlace) unmatched.push(figure);
  }
  if (!tables.every(({ names, figures }) => keepsToRows(sentence, names, figures))) return "unfounded";
  if (!tables.every(({ exhibit, names }) => keepsToExtremes(sentence, exhibit, names))) return "unfounded";
  if (!keepsToColumns(rest, evidence.exhibits, placed)) return "unfounded";
  if (!unmatched.every((figure) => isContext(figure, sentence, evidence, matched > 0))) return "unfounded";
  return matched > 0 || storedNames.length > 0 || dates.length > 0 ? "grounded" : "neutral";
}

/** Whether a figure that no result holds only sets the scene: a year, a condition of the question, a skill's rule. */
function isContext(figure: Figure, sentence: string, evidence: Evidence, besideAFinding: boolean): boolean {
  const year = yearOf(figure, sentence);
  if (year !== undefined && isKnownDate({ year }, evidence)) return true;
  const hasResults = evidence.exhibits.length > 0;
  if (hasResults ? isRestated(figure, sentence, evidence.background) : isInTexts(figure, evidence.background))
    return true;
  // "The total is 5000, right?" must not be confirmed in its own words.
  const wasPutToUse = besideAFinding || year !== undefined || isInTexts(figure, evidence.calls);
  const assertsNothing = /[?？]\s*$|\b(no|not|cannot|can't)\b|[无没不]/i.test(sentence) && !hasResults;
  return (wasPutToUse || assertsNothing) && isRestated(figure, sentence, evidence.questions);
}
