import { type Exhibit, labelsRows } from "./evidence";
import { type Figure, numberIn, statedBy } from "./figures";
import { type Aggregate, aggregateNamed, aggregates, wordsFor, wordsOf } from "./glossary";
import { currencyOfUnit, scaleOfUnit, withoutScale } from "./units";

/** A column of amounts. */
export type Measure = {
  column: number;
  aggregate?: Aggregate;
  /** The words that a sentence may call it by. */
  words: string[];
  currency?: string;
  /** It counts things, so a noun may follow its figures. */
  isCount: boolean;
  isChange: boolean;
  /** "percent" holds 42 for 42%, and "ratio" 0.42. */
  share?: "percent" | "ratio";
};

const namesAChange = /growth|change|delta|\b(?:yoy|mom)\b|同比|环比|增长/i;
const namesAPercentage = /percent|\bpct\b|%|百分/i;
const namesARatio = /\b(?:share|rate|ratio|margin|growth|discount)\b|[率比]|份额/i;
const namesAQuantity = /\b(?:quantity|qty|units|stock)\b|[数量]$|库存/i;

/** The numeric columns that are not labels, or, if there are none, those that are. */
export function measuresOf(exhibit: Exhibit): Measure[] {
  const { rows, outputs } = exhibit.result;
  const numeric = exhibit.columns
    .map((_, column) => column)
    .filter((column) => !outputs[column]?.constant && rows.some((cells) => cells[column] !== null))
    .filter((column) => rows.every((cells) => cells[column] === null || numberIn(cells[column] ?? "")));
  const amounts = numeric.filter((column) => !labelsRows(exhibit.columns[column]?.name));
  const columns = amounts.length > 0 || exhibit.columns.length > 1 ? amounts : numeric;
  return columns.map((column) => measureOf(exhibit, column, columns.length === 1));
}

/** Whether a row's value is the figure, in the column's unit. `sign` is that of a rise or a fall that goes with it. */
export function holds(exhibit: Exhibit, measure: Measure, row: number, figure: Figure, sign = 0): boolean {
  const { column, share } = measure;
  const cell = exhibit.result.rows[row]?.[column] ?? "";
  const value = numberIn(cell);
  if (!value || isSelected(exhibit, column, cell)) return false;
  if (figure.isPercent ? !share : share === "percent") return false;
  if (value.lt(0) !== (figure.isNegative || sign < 0) || (sign !== 0 && value.isZero())) return false;
  const scale = figure.isPercent && share === "ratio" ? 100 : scaleOfUnit(exhibit.columns[column]?.unit);
  return statedBy({ ...figure, isPercent: false })(value.times(scale));
}

/** Whether a cell is a figure from the query's own text. */
export function isSelected({ result }: Exhibit, column: number, cell: string): boolean {
  const { constant, selected = [] } = result.outputs[column] ?? {};
  return constant ? /\d/.test(cell) : selected.some((number) => numberIn(cell)?.eq(number));
}

function measureOf({ columns, tables, result }: Exhibit, column: number, isAlone: boolean): Measure {
  const { name = "", unit = "", stored = [] } = columns[column] ?? {};
  const own = wordsOf(name);
  const title = `${unit} ${name.includes("%") ? "% " : ""}${own.join(" ")}`;
  const called = [...new Set(result.sql.toLowerCase().match(/\b(?:avg|max|min|count|sum)(?=\s*\()/g))];
  const named = own.flatMap((word) => aggregateNamed(word) ?? []);
  const share = shareOf(title, stored.length === 0 && /\b100(\.0+)?\s*\*|\*\s*100\b/.test(result.sql), isAlone);
  const isPlain = isAlone && called.length === 1 && !result.sql.includes("/");
  // "total" is also what people call a count, and what a column that is averaged may be called.
  const aggregate = isPlain ? aggregateNamed(called[0] ?? "") : (named.find((one) => one !== "sum") ?? named[0]);
  const currency = currencyOfUnit(`${unit} ${title}`);
  const isTotal = aggregate === undefined || aggregate === "sum" || aggregate === "count";
  const isTallied = stored.length === 0 && called.includes("count") && !called.includes("sum") && isTotal;
  const isCount = !currency && !share && (aggregate === "count" || isTallied || namesAQuantity.test(title));
  const isBareCount = aggregate === "count" && own.every((word) => aggregateNamed(word));
  const words = [
    ...wordsFor([name, ...stored, withoutScale(unit), ...(isBareCount ? tables.flat() : [])]),
    ...(aggregate ? aggregates[aggregate] : []),
    ...(isTotal && !share && called.length > 0 ? aggregates.sum : []),
    ...(isCount ? aggregates.count : []),
  ];
  return { column, aggregate, words, currency, isCount, share, isChange: namesAChange.test(title) };
}

function shareOf(title: string, isTimesHundred: boolean, isAlone: boolean): Measure["share"] {
  if (namesAPercentage.test(title) || (isTimesHundred && (isAlone || namesARatio.test(title)))) return "percent";
  return namesARatio.test(title) ? "ratio" : undefined;
}
