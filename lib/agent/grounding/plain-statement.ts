import { type Language, wordsIn } from "../words";
import { labelOf } from "./column-label";
import { type Exhibit, isEmpty, labelsRows } from "./evidence";
import { Exact, numberIn } from "./figures";
import { isSelected, measuresOf } from "./measures";

type Cells = (string | null)[];

const mostListedRows = 10;
const mostListedColumns = 6;
const longestCell = 200;

/** Says what a result holds, with no model: its cells, under their columns' names and with their units. */
export function plainStatement(exhibit: Exhibit, language: Language): string {
  const words = wordsIn(language);
  const { rows, truncated } = exhibit.result;
  const [first = []] = rows;
  if (isEmpty(exhibit.result)) return words.nothingMatched;
  const described = describeRow(first, exhibit, language);
  if (!described) return words.onlyConstants;
  if (truncated) return words.firstRow(described);
  if (rows.length === 1) return listRow(first, exhibit, language) + words.stop;
  if (rows.length <= mostListedRows) return listOf(exhibit, language);
  return extremes(exhibit, language) ?? words.rowCount(rows.length) + words.firstRow(described);
}

/** Text that Markdown shows as it is. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*[\]<>|~&#]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, "\\$&").replace(/\s*\n\s*/g, " ");
}

function listOf(exhibit: Exhibit, language: Language): string {
  const words = wordsIn(language);
  const { rows } = exhibit.result;
  const [label = "", second, third] = exhibit.columns.map((_, at) => escapeMarkdown(labelOf(exhibit, at, language)));
  const value = (cells: Cells, column: number): string => cellOf(cells, exhibit, column, language);
  const isWhole = rows.every((cells) => cells.every((_, column) => isStored(cells, exhibit, column)));
  if (isWhole && second === undefined)
    return capitalised(label) + words.colon + rows.map((cells) => value(cells, 0)).join(words.listComma) + words.stop;
  if (isWhole && second !== undefined && third === undefined && rows.every((cells) => nameOf(cells, exhibit))) {
    const lines = rows.map((cells) => `- ${nameOf(cells, exhibit)}${words.colon}${value(cells, 1)}`);
    return [capitalised(words.measureBy(second, label)), "", ...lines].join("\n");
  }
  return rows.map((cells) => `- ${listRow(cells, exhibit, language)}`).join("\n");
}

/** For a figure by name or by date: where it is highest and lowest. */
function extremes(exhibit: Exhibit, language: Language): string | undefined {
  const { rows } = exhibit.result;
  const words = wordsIn(language);
  const column = measuresOf(exhibit)[0]?.column;
  if (!column || rows.some((cells) => cells[column] === null || !isStored(cells, exhibit, column))) return undefined;
  if (new Set(rows.map(([name]) => name)).size < rows.length) return undefined;
  const ranked = rows
    .map((cells) => ({ cells, value: new Exact(cells[column] ?? 0) }))
    .sort((a, b) => b.value.comparedTo(a.value));
  const [highest, lowest] = [ranked[0], ranked.at(-1)];
  if (!highest || !lowest || highest.value.eq(lowest.value)) return undefined;
  const [high = "", low = ""] = [highest, lowest].map(({ cells }) =>
    words.named(cellOf(cells, exhibit, column, language), nameOf(cells, exhibit) ?? shown(cells[0] ?? "NULL")),
  );
  return words.extremes(rows.length, escapeMarkdown(labelOf(exhibit, column, language)), high, low);
}

/** A row that begins with a name reads best as "North — revenue: 260.00". */
function listRow(cells: Cells, exhibit: Exhibit, language: Language): string {
  const name = nameOf(cells, exhibit);
  const rest = describeRow(cells, exhibit, language, 1);
  return name && rest ? name + wordsIn(language).dash + rest : capitalised(describeRow(cells, exhibit, language));
}

/** A row's first cell, if that is a short text, a date or a year. */
function nameOf([cell]: Cells, { columns }: Exhibit): string | undefined {
  const isYear = labelsRows(columns[0]?.name) && /year|年/i.test(columns[0]?.name ?? "");
  if (!cell || cell.length > 60 || (numberIn(cell) && !isYear)) return undefined;
  return shown(cell.replace(/^(\d{4}-\d\d-\d\d) 00:00:00(?:[-+][\d:]+)?$/, "$1"));
}

function describeRow(cells: Cells, exhibit: Exhibit, language: Language, from = 0): string {
  const words = wordsIn(language);
  const parts = cells.slice(0, mostListedColumns).flatMap((_, column) => {
    if (column < from || !isStored(cells, exhibit, column)) return [];
    return escapeMarkdown(labelOf(exhibit, column, language)) + words.colon + cellOf(cells, exhibit, column, language);
  });
  return parts.join(words.comma);
}

function isStored(cells: Cells, exhibit: Exhibit, column: number): boolean {
  return exhibit.result.verified || !isSelected(exhibit, column, cells[column] ?? "");
}

function cellOf(cells: Cells, { columns, result }: Exhibit, column: number, language: Language): string {
  const cell = cells[column] ?? null;
  if (cell === null) return wordsIn(language).noValue;
  const { name = "", unit } = columns[column] ?? {};
  const number = numberIn(cell);
  const isPercentage = number && !unit && /percent|(^|_)pct($|_)|百分比/i.test(name);
  const suffix = isPercentage ? "%" : unit ? ` ${escapeMarkdown(wordsIn(language).unit(unit))}` : "";
  // A mean comes with sixteen decimals. The table beside the statement has them all.
  if (!number || !/\.\d{7}/.test(cell) || !/avg\s*\(|\//i.test(result.sql)) return `**${shown(cell)}**${suffix}`;
  const rounded = number.abs().gte(1) ? number.toFixed(2) : number.toSignificantDigits(4).toFixed();
  return `${number.eq(rounded) ? "" : wordsIn(language).about}**${rounded}**${suffix}`;
}

function shown(cell: string): string {
  return escapeMarkdown(cell.length > longestCell ? `${cell.slice(0, longestCell)}…` : cell).trim() || '""';
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
