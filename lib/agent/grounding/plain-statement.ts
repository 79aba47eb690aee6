import { type Language, languageOf, wordsIn } from "../words";
import { isSelected } from "./cells";
import { type Exhibit, isEmpty, labelsRows } from "./evidence";
import { Exact, numberIn } from "./figures";

const mostListedRows = 6;
const mostListedColumns = 6;
const longestCell = 200;

/** Says what a result holds, with no model: its cells as the database wrote them, and their units. */
export function plainStatement(exhibit: Exhibit, language: Language): string {
  const words = wordsIn(language);
  const { rows, truncated } = exhibit.result;
  const [first = []] = rows;
  if (isEmpty(exhibit.result)) return words.nothingMatched;
  const describe = (cells: (string | null)[]): string => describeRow(cells, exhibit, language);
  if (!describe(first)) return words.rowCount(rows.length).trim();
  if (!describe(first)) return words.onlyConstants;
  if (rows.length === 1) return capitalised(describe(first)) + words.stop;
  if (rows.length <= mostListedRows && !truncated)
    return rows.map((cells) => `- ${listRow(cells, exhibit, language)}`).join("\n");
  if (truncated) return words.firstRow(describe(first));
  return extremes(exhibit, language) ?? words.rowCount(rows.length) + words.firstRow(describe(first));
}

/** For a figure by name or by date: where it is highest and lowest. */
function extremes(exhibit: Exhibit, language: Language): string | undefined {
  const { rows, outputs } = exhibit.result;
  const isMeasure = (column: number): boolean =>
    !outputs[column]?.constant &&
    !labelsRows(exhibit.columns[column]?.names[0]) &&
    rows.every((cells) => numberIn(cells[column] ?? ""));
  const column = exhibit.columns.findIndex((_, place) => place > 0 && isMeasure(place));
  if (column < 0 || isMeasure(0) || new Set(rows.map(([name]) => name)).size < rows.length) return undefined;
  const ranked = rows
    .map((cells) => ({ cells, value: new Exact(cells[column] ?? 0) }))
    .sort((a, b) => b.value.comparedTo(a.value));
  const [highest, lowest] = [ranked[0], ranked.at(-1)];
  if (!highest || !lowest || highest.value.eq(lowest.value)) return undefined;
  const [high = "", low = ""] = [highest, lowest].map(({ cells }) =>
    wordsIn(language).named(cellOf(cells[column] ?? null, exhibit, column, language), shown(cells[0] ?? "NULL")),
  );
  return wordsIn(language).extremes(rows.length, labelOf(exhibit, column, language), high, low);
}

/** Text that Markdown shows as it is. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*[\]<>|~&#]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, "\\$&").replace(/\s*\n\s*/g, " ");
}

/** A row that begins with a name reads best as "North: 260.00". */
function listRow(cells: (string | null)[], exhibit: Exhibit, language: Language): string {
  const [name] = cells;
  if (!name || numberIn(name)) return describeRow(cells, exhibit, language);
  const rest = describeRow(cells, exhibit, language, 1);
  return rest ? `${shown(name)}${wordsIn(language).dash}${rest}` : shown(name);
}

function describeRow(cells: (string | null)[], exhibit: Exhibit, language: Language, from = 0): string {
  const words = wordsIn(language);
  const parts = cells.slice(0, mostListedColumns).flatMap((cell, column) => {
    const isSelectedFigure = !exhibit.result.verified && isSelected(exhibit, column, cell ?? "");
    if (column < from || isSelectedFigure) return [];
    return `${labelOf(exhibit, column, language)}${words.colon}${cellOf(cell, exhibit, column, language)}`;
  });
  return parts.join(words.comma);
}

function labelOf({ columns }: Exhibit, column: number, language: Language): string {
  const names = columns[column]?.names ?? [];
  return escapeMarkdown((names.find((name) => languageOf(name) === language) ?? names[0] ?? "").replaceAll("_", " "));
}

function cellOf(cell: string | null, { columns }: Exhibit, column: number, language: Language): string {
  const unit = columns[column]?.unit;
  return cell === null ? wordsIn(language).noValue : `**${shown(cell)}**${unit ? ` ${escapeMarkdown(unit)}` : ""}`;
}

function shown(cell: string): string {
  return escapeMarkdown(cell.length > longestCell ? `${cell.slice(0, longestCell)}…` : cell).trim() || '""';
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
