"use client";

import { type ReactNode, useMemo } from "react";
import { Area, Bar, CartesianGrid, ComposedChart, Line, XAxis, YAxis } from "recharts";
import { type DrawnSeries, liesDown, type PlotProps, type Point, pointsOf, shortLabels } from "./chart-layout";
import { axisStyle, ExactTooltip, fillFrame, useTickFormat } from "./plot-parts";
import { toNumber } from "./read-columns";

/** Bars, lines and areas. The value axis always takes in zero. */
export function AxisPlot({ plan, kind, series }: PlotProps): ReactNode {
  const tickFormat = useTickFormat();
  const labels = useMemo(() => shortLabels(plan), [plan]);
  const points = useMemo(() => pointsOf(labels.length), [labels]);
  const lying = liesDown(plan, kind);

  const labelAxis = {
    ...axisStyle,
    type: "category" as const,
    dataKey: "row",
    tickFormatter: (row: number) => clip(labels[row] ?? ""),
  };
  const valueAxis = {
    ...axisStyle,
    type: "number" as const,
    niceTicks: "none" as const,
    domain: withZero,
    tickFormatter: tickFormat,
  };

  function mark({ index, colour, cells }: DrawnSeries): ReactNode {
    const shared = { dataKey: ({ row }: Point) => toNumber(cells[row]), isAnimationActive: false };
    if (kind === "bar") {
      return <Bar key={index} {...shared} fill={colour} maxBarSize={44} radius={lying ? [0, 3, 3, 0] : [3, 3, 0, 0]} />;
    }
    // A value between two gaps has no line to be seen by.
    const hasDots = labels.length <= 24 || cells.includes(null);
    const dot = hasDots && { r: 2.5, fill: colour, fillOpacity: 1, strokeWidth: 0 };
    const activeDot = { r: 4, stroke: "var(--color-surface)" };
    const stroke = { ...shared, stroke: colour, strokeWidth: 2, dot, activeDot };
    return kind === "area" ? (
      <Area key={index} {...stroke} fill={colour} fillOpacity={0.1} />
    ) : (
      <Line key={index} {...stroke} />
    );
  }

  return (
    <ComposedChart
      responsive
      style={fillFrame}
      data={points}
      title={plan.axis}
      layout={lying ? "vertical" : "horizontal"}
      margin={{ top: 10, right: 28, bottom: 0, left: 0 }}
      barCategoryGap="20%"
      barGap={2}
    >
      <CartesianGrid stroke="var(--color-line)" horizontal={!lying} vertical={lying} syncWithTicks />
      <XAxis
        {...(lying
          ? valueAxis
          : { ...labelAxis, minTickGap: plan.overTime ? 12 : 2, interval: "equidistantPreserveStart" })}
        height={24}
        tickMargin={6}
      />
      <YAxis {...(lying ? { ...labelAxis, interval: 0 } : valueAxis)} width="auto" />
      <ExactTooltip labels={labels} series={series} band={kind === "bar"} />
      {series.map(mark)}
    </ComposedChart>
  );
}

/** Fitted to the data: rounding the end up to a tick can leave half of the chart empty. */
function withZero([least, most]: readonly [number, number]): [number, number] {
  const headroom = 1.05;
  return [Math.min(0, least * headroom), Math.max(0, most * headroom)];
}

/** A no-break space keeps the library from wrapping a label onto its neighbour. */
function clip(label: string): string {
  const longestLabel = innerWidth < 640 ? 18 : 36;
  return (label.length > longestLabel ? `${label.slice(0, longestLabel - 1)}…` : label).replaceAll(" ", "\u00a0");
}
