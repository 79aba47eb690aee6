import type { Cell } from "@/app/_ui/cell-order";
import type { Result } from "@/lib/sandbox/result";
import { type ChartColumn, readColumns, toNumber } from "./read-columns";

export type ChartKind = "figure" | "bar" | "line" | "area" | "pie" | "scatter";

/** `cells` run beside the plan's `labels`, still as the database's text. */
export type Series = { name: string; cells: Cell[]; hidden?: boolean };

export type ChartPlan = {
  /** The kinds that would be true to the result, the best first. */
  kinds: ChartKind[];
  /** Whether the chart says more than the table, and so is shown first. */
  leads: boolean;
  axis: string;
  overTime: boolean;
  labels: Cell[];
  series: Series[];
  /** What is measured, when the series are the values of a column. */
  measure?: string;
};

const limits = { figures: 4, series: 8, slices: 8, barsAtFirst: 25, bars: 100, points: 2000 };
const shareName = /share|percent|pct|proportion|占比|比例/i;

/** Chooses charts from a result's shape alone. Rows are never added up: if a label repeats, there is no such chart. */
export function planChart(result: Pick<Result, "columns" | "rows" | "truncated">): ChartPlan | undefined {
  const count = result.rows.length;
  if (count === 0 || count > limits.points * limits.series) return undefined;
  const columns = readColumns(result);
  if (count === 1) return planFigure(columns);

  const measures = columns.filter(({ role }) => role === "measure").slice(0, limits.series);
  const others = columns.filter(({ role }) => role !== "measure");
  const plan = planByAxis(measures, others) ?? planPivot(measures, others) ?? planDistribution(measures, others);
  const scatter = measures.length > 1 && count <= limits.points;
  if (!plan || plan.labels.length > limits.points) {
    if (!scatter) return undefined;
    const labels = others[0]?.cells ?? [];
    return { kinds: ["scatter"], leads: columns.length <= 3, axis: "", overTime: false, labels, series: measures };
  }

  const kinds = kindsFor(plan, result.truncated);
  if (plan.series.length > 1 && !plan.measure) kinds.push("scatter");
  if (kinds.length === 0) return undefined;
  const isListing = others.length > 2 || columns.length > 5;
  const isReadable = plan.overTime || plan.labels.length <= limits.barsAtFirst || kinds[0] === "scatter";
  return { ...plan, kinds, leads: !isListing && isReadable };
}

type Layout = Omit<ChartPlan, "kinds" | "leads">;

function planFigure(columns: ChartColumn[]): ChartPlan | undefined {
  const isShort = columns.every(({ cells }) => (cells[0]?.length ?? 0) <= 40);
  if (columns.length === 0 || columns.length > limits.figures || !isShort) return undefined;
  const series = columns.map(({ name, role, cells }) => ({
    name,
    cells: role === "measure" ? cells.map(groupDigits) : cells,
  }));
  return { kinds: ["figure"], leads: true, axis: "", overTime: false, labels: [], series };
}

/** One column tells the rows apart, and each measure is a series. */
function planByAxis(measures: ChartColumn[], others: ChartColumn[]): Layout | undefined {
  const unique = others.filter(({ cells }) => new Set(cells).size === cells.length);
  const axis = unique.find(({ role }) => role !== "key") ?? unique[0];
  if (!axis || measures.length === 0) return undefined;
  const overTime = axis.role === "time";
  const order = [...axis.cells.keys()];
  if (overTime) order.sort((a, b) => compareTimes(axis.cells[a], axis.cells[b]));
  const inOrder = (cells: Cell[]): Cell[] => order.map((index) => cells[index] ?? null);
  const series = hideOutOfScale(measures).map((each) => ({ ...each, cells: inOrder(each.cells) }));
  return { axis: axis.name, overTime, labels: inOrder(axis.cells), series };
}

/** Two columns tell the rows apart: one is the axis, and each value of the other is a series. */
function planPivot([measure]: ChartColumn[], others: ChartColumn[]): Layout | undefined {
  const ranked = others
    .map((column) => ({ ...column, values: [...new Set(column.cells)] }))
    .sort((a, b) => Number(b.role === "time") - Number(a.role === "time") || b.values.length - a.values.length);
  const [axis, split] = ranked;
  if (!measure || !axis || !split || ranked.length > 2 || split.values.length > limits.series) return undefined;
  const place = (label: Cell | undefined, name: Cell | undefined): string => JSON.stringify([label, name]);
  const cells = new Map(measure.cells.map((cell, row) => [place(axis.cells[row], split.cells[row]), cell]));
  if (cells.size < measure.cells.length) return undefined;
  const overTime = axis.role === "time";
  const labels = overTime ? axis.values.toSorted(compareTimes) : axis.values;
  const series = split.values.map((name) => ({
    name: name ?? "NULL",
    cells: labels.map((label) => cells.get(place(label, name)) ?? null),
  }));
  return { axis: axis.name, overTime, labels, series, measure: measure.name };
}

/** A few whole numbers, each with a count: ratings, say. */
function planDistribution([first, ...rest]: ChartColumn[], others: ChartColumn[]): Layout | undefined {
  if (!first || others.length > 0 || first.cells.length > limits.barsAtFirst) return undefined;
  if (!first.cells.every((cell) => /^\d+$/.test(cell ?? ""))) return undefined;
  return planByAxis(rest, [{ ...first, role: "label" }]);
}

function kindsFor({ labels, series, overTime }: Layout, truncated: boolean): ChartKind[] {
  const bar: ChartKind[] = labels.length <= limits.bars ? ["bar"] : [];
  if (overTime && labels.length <= 4) return ["bar", "line", "area"];
  const isSingle = series.filter(({ hidden }) => !hidden).length === 1;
  if (overTime) return isSingle ? ["area", "line", ...bar] : ["line", "area", ...bar];
  if (bar.length === 0) return [];
  // A pie claims to show the whole, which a cut result is not.
  const isWhole = !truncated && series.every(({ cells }) => cells.every((cell) => (toNumber(cell) ?? 0) >= 0));
  if (!isWhole || labels.length > limits.slices) return ["bar", "line", "area"];
  return series.length === 1 && series.every(isShare) ? ["pie", "bar", "line", "area"] : ["bar", "pie", "line", "area"];
}

/** Rates are percentages too, but only shares add up to a whole. */
function isShare({ name, cells }: Series): boolean {
  const total = cells.reduce((sum, cell) => sum + (toNumber(cell) ?? 0), 0);
  return shareName.test(name) && [1, 100].some((whole) => Math.abs(total / whole - 1) < 0.02);
}

/** A count beside a revenue would be a flat line on one axis, so it waits until it is asked for. */
function hideOutOfScale(measures: ChartColumn[]): Series[] {
  const numbers = measures.map(({ cells }) => cells.map((cell) => toNumber(cell) ?? 0));
  const sizes = numbers.map((values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0));
  const ranking = numbers.findIndex((values) => values.every((value, row) => value <= (values[row - 1] ?? value)));
  const lead = sizes[ranking] || Math.max(...sizes);
  return measures.map(({ name, cells }, index) => {
    const size = sizes[index] ?? 0;
    return { name, cells, hidden: size * 20 < lead || size > lead * 20 };
  });
}

function compareTimes(a: Cell | undefined, b: Cell | undefined): number {
  return timeOrder.compare(a ?? "", b ?? "");
}

const timeOrder = new Intl.Collator("en", { numeric: true });

/** Thousands are set apart and idle zeros dropped, on the text itself: no digit changes. */
function groupDigits(cell: Cell): Cell {
  const parts = /^(-?\d+)(\.\d{1,2}(?:\d*[1-9])?)?0*$/.exec(cell ?? "");
  return parts?.[1] ? parts[1].replace(/\B(?=(\d{3})+$)/g, ",") + (parts[2] ?? "") : cell;
}
