"use client";

import { useFormatter } from "next-intl";
import type { ReactNode } from "react";
import { Tooltip } from "recharts";
import type { Cell } from "@/app/_ui/cell-order";
import type { DrawnSeries, Point } from "./chart-layout";

export const fillFrame = { width: "100%", height: "100%" };
export const axisStyle = { axisLine: false, tickLine: false, tick: { fill: "var(--color-muted)", fontSize: 11 } };

export function useTickFormat(): (value: number) => string {
  const format = useFormatter();
  return (value) => format.number(value, { notation: "compact", maximumSignificantDigits: 6 });
}

type ExactTooltipProps = { labels: Cell[]; series: DrawnSeries[]; band?: boolean };

/** Shows the database's own text, not the float that was drawn. */
export function ExactTooltip({ labels, series, band }: ExactTooltipProps): ReactNode {
  function content({ payload }: { payload?: readonly { payload?: Point }[] }): ReactNode {
    const row = payload?.[0]?.payload?.row;
    if (row === undefined) return null;
    return (
      <div className="max-w-72 rounded-lg border bg-surface px-2.5 py-2 text-xs leading-5 shadow-float">
        <p className="wrap-anywhere font-medium">{labels[row]}</p>
        {series.map(({ index, name, colour, cells }) => (
          <p key={index} className="flex items-center gap-1.5">
            <span style={{ background: colour }} className="size-2 shrink-0 rounded-xs" />
            <span className="mr-3 flex-1 truncate text-muted">{name}</span>
            <span className="tabular-nums">{cells[row] ?? "–"}</span>
          </p>
        ))}
      </div>
    );
  }

  const cursor = { stroke: "var(--color-line-strong)", ...(band && { strokeOpacity: 0 }) };
  return <Tooltip content={content} cursor={cursor} isAnimationActive={false} />;
}
