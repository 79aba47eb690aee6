import type { ChartKind, ChartPlan, Series } from "./plan-chart";

export type DrawnSeries = Series & { index: number; colour: string };
export type PlotProps = { plan: ChartPlan; kind: ChartKind; series: DrawnSeries[] };

/** Every chart's data is the row numbers: each mark looks its own value up, and the tooltip its exact text. */
export type Point = { row: number };

export function pointsOf(count: number): Point[] {
  return Array.from({ length: count }, (_, row) => ({ row }));
}

export function seriesColour(index: number): string {
  return `var(--color-chart-${(index % 8) + 1})`;
}

/** Bars lie down when their labels would not fit side by side, since a bar without its label says nothing. */
export function liesDown({ labels, overTime }: ChartPlan, kind: ChartKind): boolean {
  const longest = Math.max(...labels.map((label) => label?.length ?? 4));
  return kind === "bar" && !overTime && (longest + 1) * labels.length > 40;
}

export function chartHeight(plan: ChartPlan, kind: ChartKind, seriesCount: number): number {
  return liesDown(plan, kind) ? plan.labels.length * (16 + 12 * seriesCount) + 36 : 248;
}

/** Drops the midnight that all of the labels share, and the first of the month if they share that too. */
export function shortLabels({ labels, overTime }: ChartPlan): string[] {
  let texts = labels.map((label) => label ?? "NULL");
  for (const ending of overTime ? [/ 00:00:00([+-][\d:]+)?$/, /(?<=^\d{4}-\d\d)-01$/] : []) {
    if (texts.every((text) => ending.test(text))) texts = texts.map((text) => text.replace(ending, ""));
  }
  return texts;
}
