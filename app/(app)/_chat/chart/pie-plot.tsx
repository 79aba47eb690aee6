"use client";

import type { ReactNode } from "react";
import { Pie, PieChart } from "recharts";
import { type PlotProps, seriesColour } from "./chart-layout";
import { ExactTooltip } from "./plot-parts";
import { toNumber } from "./read-columns";

export function PiePlot({ plan, series }: PlotProps): ReactNode {
  const cells = series[0]?.cells ?? [];
  const slices = cells.map((cell, row) => ({ row, value: toNumber(cell) ?? 0, fill: seriesColour(row) }));
  return (
    <div className="flex h-full items-center justify-center gap-4 sm:gap-10">
      <PieChart responsive title={plan.axis} className="aspect-square h-full max-w-[45%]">
        <Pie
          data={slices}
          dataKey="value"
          innerRadius="58%"
          outerRadius="96%"
          startAngle={90}
          endAngle={-270}
          stroke="var(--color-surface)"
          strokeWidth={2}
          isAnimationActive={false}
          rootTabIndex={-1}
        />
        <ExactTooltip labels={plan.labels} series={series} />
      </PieChart>
      <ul className="flex min-w-0 flex-col gap-1.5 text-sm">
        {slices.map(({ row, fill }) => (
          <li key={row} className="flex items-center gap-2">
            <span style={{ background: fill }} className="size-2 shrink-0 rounded-xs" />
            <span className="flex-1 truncate sm:mr-4">{plan.labels[row] ?? "NULL"}</span>
            <span className="text-muted tabular-nums">{cells[row] ?? "–"}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
