import { usualShape } from "./find-header";
import { readNumber } from "./read-number";
import { shapeOf } from "./shape-of";
import { filledIn, type Row } from "./sheet";

/** "doubt" is a row that is called Total but adds up nothing, as the company of that name would be. */
export type Verdict = "data" | "total" | "doubt";

type Tally = { place: number; format: "decimal-point" | "decimal-comma"; all: number; starts: number[] };

const mention = /total|sum|计|計|汇总|总和|gesamt/i;
const certain =
  /^(?:(?:grand|sub)[- ]?totals?|(?:本[年月日期页])?[合小总總共累]\s*[计計]|(?:zwischen|gesamt)summe)(?:[:：]|\s*[(（].*)?$/i;
const likely = /^(?:totals?|totale|totaal|sum|summe|summa|gesamt|insgesamt|汇总|总和)[:：]?$/i;
const possible = /\b(?:(?:sub)?totals?|sum|summe|gesamt)\b|[合小总總共]\s*[计計]|汇总/i;
/** What a spreadsheet adds to the name of a group to label its subtotal. */
const aroundGroup = /^total (?:for )?|\s*(?:total|summe|汇总|[合总總]\s*[计計])$/i;

/** Gives a judge to be shown every row in order. A total is known by its label and by adding up the rows before it. */
export function totalsJudge(head: Row[]): (row: Row) => Verdict {
  const sample = head.slice(0, 60);
  const tallies = talliesOf(sample);
  // A total can also stand above what it adds up.
  const backwards = judgeOf(tallies);
  const above = new Set(
    head.toReversed().flatMap((row) => (backwards(row) === "total" && labelOf(row) ? row.number : [])),
  );
  return judgeOf(tallies, above);
}

function judgeOf(fresh: Tally[], known = new Set<number>()): (row: Row) => Verdict {
  const tallies = structuredClone(fresh);
  let previous: Row | undefined;
  let run = 0;

  function addsUp(row: Row, { place, format, all, starts }: Tally, share = 0): boolean {
    const text = readNumber(row.cells[place] ?? "")[format];
    if (!text || Number(text) === 0) return false;
    // Rounded figures miss their total by a little.
    const decimals = text.split(".")[1]?.length;
    const slack = Math.min(decimals ? 10 ** -decimals * 2 : 0, Math.abs(Number(text)) / 200) + Math.abs(all) * 1e-9;
    return starts.some((start) => Math.abs(all - start - Number(text)) <= slack + Math.abs(all - start) * share);
  }

  function judge(row: Row): Verdict {
    const label = labelOf(row);
    if (!label) return isBareSum(row) ? "total" : "data";
    if (known.has(row.number) || certain.test(label)) return "total";
    const standsAlone = previous !== undefined && wordsIn(row) === 1 && wordsIn(previous) > 1;
    // A typed total is often a little out of date.
    const share = likely.test(label) && run > 1 ? 0.05 : 0;
    const sums = tallies.filter((tally) => addsUp(row, tally, share)).length;
    const figures = tallies.filter(({ place }) => row.cells[place] && row.cells[place] !== label).length;
    const isAmongFigures = !["label", "empty"].includes(shapeOf(previous?.cells[row.cells.indexOf(label)]));
    // Formulas that were never calculated leave a total without its figures.
    const isUncalculated = row.cells.every((cell) => cell === "" || cell === label || cell === "#N/A");
    const isPlaced = standsAlone || isAmongFigures || (isUncalculated && figures > 0);
    if (likely.test(label)) return sums > 0 || isPlaced ? "total" : "doubt";
    const namesGroup = previous?.cells.includes(label.replace(aroundGroup, "") || label);
    // "Total Care" may well cost the same as the one product before it.
    if (sums * 2 > figures && (run > 1 || standsAlone || namesGroup || /小计|subtotal/i.test(label))) return "total";
    return sums > 0 || /[计計]$|total$/i.test(label) ? "doubt" : "data";
  }

  function isBareSum(row: Row): boolean {
    if (row.cells[0] !== "" || run < 2 || !previous?.cells[0]) return false;
    const figures = tallies.filter(({ place }) => row.cells[place]);
    return figures.length === filledIn(row) && wordsIn(previous) > 0 && figures.every((tally) => addsUp(row, tally));
  }

  return (row) => {
    const verdict = judge(row);
    for (const tally of tallies) {
      // The sums since the top, and since each of the last few totals, for totals of several levels.
      if (verdict === "total") tally.starts = [0, ...tally.starts.slice(-200), tally.all];
      else tally.all += numberIn(row.cells[tally.place] ?? "", tally);
    }
    run = verdict === "total" ? 0 : run + 1;
    if (verdict !== "total") previous = row;
    return verdict;
  };
}

function talliesOf(sample: Row[]): Tally[] {
  const width = Math.max(0, ...sample.map((row) => row.cells.length));
  const places = [...Array(width).keys()].filter((place) => ["number", "year"].includes(usualShape(sample, place)));
  const hasDecimalComma = sample.some(({ cells }) =>
    places.some((place) => {
      const readings = readNumber(cells[place] ?? "");
      return readings["decimal-comma"] && !readings["decimal-point"];
    }),
  );
  return places.map((place) => ({
    place,
    format: hasDecimalComma ? "decimal-comma" : "decimal-point",
    all: 0,
    starts: [0],
  }));
}

function numberIn(cell: string, { format }: Tally): number {
  const quick = format === "decimal-point" ? Number(cell) : Number.NaN;
  return Number.isFinite(quick) ? quick : Number(readNumber(cell)[format] ?? 0);
}

/** A total's label is among the first three things in its row. */
function labelOf({ cells }: Row): string | undefined {
  let seen = 0;
  for (const cell of cells) {
    if (cell === "") continue;
    if (mention.test(cell) && (possible.test(cell) || certain.test(cell) || likely.test(cell))) return cell;
    if (++seen === 3) break;
  }
  return undefined;
}

function wordsIn({ cells }: Row): number {
  return cells.filter((cell) => ["label", "date"].includes(shapeOf(cell))).length;
}
