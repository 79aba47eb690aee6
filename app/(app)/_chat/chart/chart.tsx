"use client";

import { ChartArea, ChartColumn, ChartLine, ChartPie, ChartScatter, ChevronDown, Hash } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { cn } from "@/app/_ui/cn";
import { Menu, MenuChoices } from "@/app/_ui/menu";
import { chatMessages } from "@/app/(app)/_chat/messages";
import { chartHeight, type DrawnSeries, seriesColour } from "./chart-layout";
import type { ChartKind, ChartPlan } from "./plan-chart";

const Plot = dynamic(() => import("./plot"), { ssr: false });

const icons = {
  figure: Hash,
  bar: ChartColumn,
  line: ChartLine,
  area: ChartArea,
  pie: ChartPie,
  scatter: ChartScatter,
};

export function Chart({ plan, kind }: { plan: ChartPlan; kind: ChartKind }): ReactNode {
  const t = useText(chatMessages);
  // What is drawn at first gets the first colours.
  const byColour = plan.series.toSorted((a, b) => Number(a.hidden ?? false) - Number(b.hidden ?? false));
  const all = plan.series.map((series, index) => ({
    ...series,
    index,
    colour: seriesColour(byColour.indexOf(series)),
  }));
  const [shown, setShown] = useState(all.filter(({ hidden }) => !hidden).map(({ index }) => index));
  if (kind === "figure") return <Figures series={all} />;

  const chosen = all.filter(({ index }) => shown.includes(index));
  const drawn = kind === "scatter" ? all.slice(0, 2) : chosen.slice(0, kind === "pie" ? 1 : undefined);
  const names = plan.measure ?? drawn.map(({ name }) => name).join(", ");

  function toggle(index: number): void {
    if (kind === "pie") setShown([index]);
    else if (!shown.includes(index)) setShown([...shown, index]);
    else if (shown.length > 1) setShown(shown.filter((each) => each !== index));
  }

  return (
    <figure
      aria-label={t("chart.describe", { kind: t(`chart.${kind}`), series: names, axis: plan.axis })}
      className="p-3"
    >
      {kind !== "scatter" && (
        <figcaption className="mb-2 flex flex-wrap items-center gap-x-1 text-muted text-xs">
          {plan.measure && <span className="mr-2 px-1 font-medium text-ink">{plan.measure}</span>}
          {all.map(({ name, index, colour }) => (
            <button
              key={index}
              type="button"
              aria-pressed={drawn.some((series) => series.index === index)}
              onClick={() => toggle(index)}
              className="group flex h-6 items-center gap-1.5 rounded px-1 hover:bg-subtle aria-pressed:text-ink"
            >
              <span
                style={{ color: kind === "pie" ? undefined : colour }}
                className="size-2 rounded-xs border border-current group-aria-pressed:bg-current"
              />
              {name}
            </button>
          ))}
        </figcaption>
      )}
      <div style={{ height: chartHeight(plan, kind, drawn.length) }} className="text-xs">
        <Plot plan={plan} kind={kind} series={drawn} />
      </div>
    </figure>
  );
}

type ChartKindMenuProps = { kinds: ChartKind[]; value: ChartKind; onChange: (kind: ChartKind) => void };

export function ChartKindMenu({ kinds, value, onChange }: ChartKindMenuProps): ReactNode {
  const t = useText(chatMessages);
  if (kinds.length < 2) return null;
  const Icon = icons[value];
  const name = t(`chart.${value}`);
  const trigger = (
    <Button variant="ghost" size="sm" aria-label={t("chart.typeIs", { name })}>
      <Icon />
      {name}
      <ChevronDown />
    </Button>
  );
  const options = kinds.map((kind) => ({ value: kind, label: t(`chart.${kind}`) }));
  return (
    <Menu trigger={trigger}>
      <MenuChoices label={t("chart.type")} value={value} options={options} onChange={onChange} />
    </Menu>
  );
}

function Figures({ series }: { series: DrawnSeries[] }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-x-12 gap-y-4 p-4">
      {series.map(({ index, name, cells: [cell] }) => (
        <div key={index} className="wrap-anywhere min-w-0">
          <dt className="text-muted text-xs">{name}</dt>
          <dd
            className={cn(
              "mt-1 font-semibold text-2xl tabular-nums tracking-tight",
              cell === null && "font-normal text-muted italic",
            )}
          >
            {cell ?? "NULL"}
          </dd>
        </div>
      ))}
    </dl>
  );
}
