import { keptTermsOf, termsOf } from "@/lib/search/terms";
import { seenRows } from "./cells";
import { type Exhibit, labelsRows } from "./evidence";
import { numberIn } from "./figures";
import type { Span } from "./row-names";

type Column = Exhibit["columns"][number];
/** A figure of a sentence, with the columns that hold it. */
export type ColumnFigure = Span & { columns: Column[] };

const clauseEnd = /[，；、;|()（）]|,\s|\s(?:and|while|but)\s/g;
const fitsAnyMeasure = new Set(termsOf("total sum count number value id year month 数量 人数 总数"));

/** Whether no figure stands, alone in its clause, under the name of another column than its own. */
export function keepsToColumns(sentence: string, exhibits: Exhibit[], figures: ColumnFigure[]): boolean {
  if (figures.length === 0 || /分别|respectively/i.test(sentence)) return true;
  const measures = exhibits.flatMap((exhibit) =>
    exhibit.columns.filter(
      ({ names }, column) => !labelsRows(names[0]) && seenRows(exhibit).some((cells) => numberIn(cells[column] ?? "")),
    ),
  );
  const wordsOf = (columns: Column[]): string[] => columns.flatMap(({ names }) => names.flatMap(keptTermsOf));
  const ends = [...sentence.matchAll(clauseEnd)].map(({ index }) => index);

  const clauseAround = ({ start }: Span): string =>
    sentence.slice(
      ends.findLast((end) => end < start) ?? 0,
      ends.find((end) => end > start),
    );
  const clauses = figures.map(clauseAround);

  return figures.every(({ columns: own }, place) => {
    const clause = clauses[place] ?? "";
    const elsewhere = clauses.filter((_, other) => other !== place);
    if (elsewhere.includes(clause)) return true;
    const others = measures.filter((column) => !own.includes(column));
    const isNamed = (columns: Column[], rivals: Column[], text: string): boolean => {
      const shared = wordsOf(rivals);
      const telling = wordsOf(columns).filter((word) => !shared.includes(word) && !fitsAnyMeasure.has(word));
      return termsOf(text).some((word) => telling.includes(word));
    };
    const hasOwnUnit = own.some(({ unit }) => unit && clause.includes(unit) && !others.some((c) => c.unit === unit));
    if (hasOwnUnit || isNamed(own, others, clause)) return true;
    // A query's own alias is a poor guide to what people call a column, unless another figure is given that name.
    const isDescribed = ({ names }: Column): boolean => names.length > 1;
    const rivals = isNamed(own, others, elsewhere.join(" "))
      ? others
      : others.filter((c) => [c, ...own].every(isDescribed));
    return !isNamed(rivals, own, clause);
  });
}
