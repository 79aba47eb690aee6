import { seenRows } from "./cells";
import type { Exhibit } from "./evidence";
import { numberIn } from "./figures";
import type { RowName } from "./row-names";

const greatest = /(?<!at )\b(?:the most(?! recent)|highest|largest|biggest)\b|最[多高大]/i;
const smallest = /(?<!at )\b(?:the least|lowest|fewest|smallest)\b|最[少低小]/i;
const qualifies = /\b(?:second|third|next|\d+(?:nd|rd|th)|among|one of|after|not|than|its|their)\b|第|其次|之一|不是/i;

/** Whether the one row that a sentence calls the highest, or the lowest, is that in some column. */
export function keepsToExtremes(sentence: string, exhibit: Exhibit, names: RowName[]): boolean {
  const [name, another] = names;
  const sign = Number(greatest.test(sentence)) - Number(smallest.test(sentence));
  if (!name || another || name.rows.size > 1 || sign === 0 || qualifies.test(sentence)) return true;
  const [row = 0] = name.rows;
  const measures = exhibit.columns
    .map((_, column) => seenRows(exhibit).map((cells) => numberIn(cells[column] ?? "")))
    .filter((values, column) => column !== name.column && values[row]);
  const isExtreme = (values: (typeof measures)[number]): boolean =>
    values.every((value) => !value || sign * (values[row]?.comparedTo(value) ?? 0) >= 0);
  return measures.length === 0 || measures.some(isExtreme);
}
