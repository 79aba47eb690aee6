import type Decimal from "decimal.js";
import { previewRows } from "../prompts/preview";
import type { Exhibit } from "./evidence";
import { type Figure, numberIn, statedBy } from "./figures";
import { valuesOfText } from "./support";
import { currencyBeside, currencyOfUnit, scaleOfUnit } from "./units";

export type Cell = { row: number; column: number };

const rise = /\b(?:rose|ris(?:es?|en|ing)|up|gr[eo]wn?|increas\w+|gain\w*|higher)\b|增长|增加|上[升涨]|提[高升]/;
const fall =
  /\b(?:f[ae]ll\w*|down|drop\w*|de(?:creas|clin|ficit)\w*|shr[aiu]nk|los[st]\w*|lower|less|fewer|below|behind|short\w*|minus|negative|refund\w*|ow[en]\w*|over(?:drawn|due))\b|[降跌减亏负少低欠退]|下滑/;
const direction = new RegExp(`(?<rise>${rise.source})|${fall.source}`, "gi");
const namesAChange = /growth|change|delta|\b(?:yoy|mom)\b|同比|环比|增长/i;
const namesAPercentage = /percent|\bpct\b|%|百分/i;
const namesACount = /\b(?:count|quantity|qty|id)$/i;

/** The rows that a model is shown. A figure that matches a later one does so by chance. */
export function seenRows({ result }: Exhibit): (string | null)[][] {
  return result.rows.slice(0, previewRows);
}

/** The cells of a result that hold the figure, with its sign and in the unit of their column. */
export function cellsHolding(figure: Figure, exhibit: Exhibit, sentence: string, heading = ""): Cell[] {
  const currency = currencyBeside(figure, sentence);
  return exhibit.columns.flatMap(({ unit, names }, column) => {
    const title = `${unit ?? ""} ${names[0] ?? ""}`.replaceAll("_", " ");
    const isPercentage = namesAPercentage.test(title);
    const ownCurrency = currencyOfUnit(unit);
    if (exhibit.result.outputs[column]?.constant || (currency && ownCurrency && currency !== ownCurrency)) return [];
    if (figure.isPercent && !isPercentage && (ownCurrency || namesACount.test(title))) return [];

    const scale = figure.scale === 1 && givesUnitApart(`${heading} ${sentence}`, unit) ? 1 : scaleOfUnit(unit);
    // 0.42 in a column of percentages is not 42%.
    const isStated = statedBy({ ...figure, isPercent: figure.isPercent && !isPercentage });
    const fitsSign = signTest(figure, sentence, namesAChange.test(title));
    // Nor is a ratio of 0.42 "0.42%", unless the query made it a percentage.
    const isRatio = !isPercentage && !exhibit.result.outputs[column]?.origin && !exhibit.result.sql.includes("100");
    return seenRows(exhibit).flatMap((cells, row) => {
      const cell = cells[column] ?? "";
      const number = numberIn(cell);
      if (isSelected(exhibit, column, cell)) return [];
      if (figure.isPercent && isRatio && number?.abs().lte(1)) {
        return statedBy({ ...figure, isPercent: false })(number.times(100)) && fitsSign(number) ? { row, column } : [];
      }
      const isHeld = number
        ? isStated(number.times(scale)) && fitsSign(number)
        : valuesOfText(cell.slice(0, 2000)).some(isStated);
      return isHeld ? { row, column } : [];
    });
  });
}

/** Whether a cell is a figure from the query's own text. */
export function isSelected({ result }: Exhibit, column: number, cell: string): boolean {
  const { constant, selected = [] } = result.outputs[column] ?? {};
  return constant ? /\d/.test(cell) : selected.some((number) => numberIn(cell)?.eq(number));
}

/** "940" is right for 940 万人 only where the unit is given for all the figures, and not as another figure's own. */
function givesUnitApart(text: string, unit: string | undefined): boolean {
  const leadIns = unit ? text.split(unit).slice(0, -1) : [];
  return leadIns.some((before) => !/\d[\s*]*$/.test(before));
}

/** A negative value may be told without its minus sign only as a fall, and a change for the better never as one. */
function signTest({ start, end, isNegative }: Figure, sentence: string, isChange: boolean): (v: Decimal) => boolean {
  const distance = ({ index }: RegExpExecArray): number => (index < start ? start - index : 3 * (index - end));
  const [nearest] = [...sentence.matchAll(direction)].sort((a, b) => distance(a) - distance(b));
  const isFall = nearest !== undefined && nearest.groups?.rise === undefined;
  if (isFall) return (value) => !(isChange && value.gt(0) && nearest.index < start && distance(nearest) < 14);
  return (value) => isNegative || value.gte(0);
}
