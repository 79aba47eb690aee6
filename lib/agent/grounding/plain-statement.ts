import { type Language, languageOf, wordsIn } from "../words";
import { type Exhibit, isEmpty } from "./evidence";
import { numberIn } from "./figures";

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
  if (rows.length === 1) return capitalised(describe(first)) + words.stop;
  if (rows.length <= mostListedRows && !truncated)
    return rows.map((cells) => `- ${listRow(cells, exhibit, language)}`).join("\n");
  return `${truncated ? "" : words.rowCount(rows.length)}${words.firstRow(describe(first))}`;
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
    const isSelectedFigure =
      exhibit.result.outputs[column]?.constant && !exhibit.result.verified && /\d/.test(cell ?? "");
    if (column < from || isSelectedFigure) return [];
    const { unit, names = [] } = exhibit.columns[column] ?? {};
    const label = names.find((name) => languageOf(name) === language) ?? names[0] ?? "";
    const value = cell === null ? words.noValue : `**${shown(cell)}**${unit ? ` ${escapeMarkdown(unit)}` : ""}`;
    return `${escapeMarkdown(label.replaceAll("_", " "))}${words.colon}${value}`;
  });
  return parts.join(words.comma);
}

function shown(cell: string): string {
  return escapeMarkdown(cell.length > longestCell ? `${cell.slice(0, longestCell)}…` : cell).trim() || '""';
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
