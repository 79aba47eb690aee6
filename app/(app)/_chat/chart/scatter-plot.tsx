"use client";

import type { ReactNode } from "react";
import { CartesianGrid, Scatter, ScatterChart, XAxis, YAxis, ZAxis } from "recharts";
import { type PlotProps, seriesColour } from "./chart-layout";
import { axisStyle, ExactTooltip, fillFrame, useTickFormat } from "./plot-parts";
import { toNumber } from "./read-columns";

/** The second series against the first. */
export function ScatterPlot({ plan, series }: PlotProps): ReactNode {
  const tickFormat = useTickFormat();
  const [across, up] = series;
  if (!across || !up) return null;
  const points = across.cells
    .map((cell, row) => ({ row, x: toNumber(cell), y: toNumber(up.cells[row]) }))
    .filter(({ x, y }) => x !== null && y !== null);
  const axis = { ...axisStyle, type: "number" as const, tickFormatter: tickFormat, domain: ["auto", "auto"] };
  return (
    <div className="flex h-full flex-col gap-1 text-muted">
      <p className="px-1">{up.name}</p>
      <div className="min-h-0 flex-1">
        <ScatterChart responsive style={fillFrame} title={`${up.name}, ${across.name}`} margin={{ top: 10, right: 16 }}>
          <CartesianGrid stroke="var(--color-line)" />
          <XAxis {...axis} dataKey="x" height={22} />
          <YAxis {...axis} dataKey="y" width="auto" />
          <ZAxis range={[32, 32]} />
          <ExactTooltip labels={plan.labels} series={series} />
          <Scatter data={points} fill={seriesColour(0)} fillOpacity={0.7} isAnimationActive={false} />
        </ScatterChart>
      </div>
      <p className="pr-4 text-right">{across.name}</p>
    </div>
  );
}
