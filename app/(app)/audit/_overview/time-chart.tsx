import { useFormatter } from "next-intl";
import { Toolbar } from "radix-ui";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Card } from "@/app/_ui/card";
import { Tooltip } from "@/app/_ui/tooltip";
import { useDateTime } from "@/app/_ui/use-date-time";
import { ceilTo, dayMs } from "@/lib/audit/measures";
import type { Overview } from "@/lib/audit/overview";
import { useFilters } from "../use-filters";
import { overviewMessages } from "./messages";
import { colourOf, type Measure, measureOf, sizeOf, useAmount } from "./use-measure";

type Series = Overview["series"];

/** The chosen measure above the line and refusals below it. Each bar is a button that narrows the period to itself. */
export function TimeChart({ series }: { series: Series }): ReactNode {
  const t = useText(overviewMessages);
  const dateTime = useDateTime();
  const amount = useAmount();
  const [filters, setFilters] = useFilters();
  const measure = measureOf(filters);
  const shown: Measure[] = measure === "refusals" ? [measure] : [measure, "refusals"];
  const nameOf = (one: Measure): string => (one === "time" ? t("meanTime") : t(`measures.${one}`));
  const topOf = (one: Measure): number => Math.max(...series.map((bar) => sizeOf(bar, one)));
  const title = t("overTime", { measure: nameOf(measure) });

  return (
    <Card className="@max-4xl:col-span-full flex h-62 flex-col">
      <div className="flex items-baseline justify-between gap-3">
        <h2 className="truncate font-semibold">{title}</h2>
        {measure !== "refusals" && (
          <span className="flex shrink-0 items-center gap-1.5 text-muted text-xs">
            <span className="size-2 rounded-xs" style={{ background: colourOf("refusals") }} />
            {nameOf("refusals")}
          </span>
        )}
      </div>
      <p className="mt-2 border-b border-dashed text-muted text-xs tabular-nums">{amount(topOf(measure), measure)}</p>
      <Toolbar.Root aria-label={title} className="flex min-h-0 grow">
        {series.map((bar) => {
          const when = dateTime(bar.from, bar.to);
          const sizes = shown.map((one) => `${nameOf(one)} ${amount(sizeOf(bar, one), one)}`).join(" · ");
          const heightOf = (one: Measure): string =>
            sizeOf(bar, one) > 0 ? `max(2px, ${(100 * sizeOf(bar, one)) / topOf(one)}%)` : "0";
          return (
            <Tooltip key={bar.from} content={`${when}: ${sizes}`}>
              <Toolbar.Button
                aria-label={`${when}: ${sizes}`}
                className="flex min-w-0 flex-1 flex-col hover:bg-subtle"
                onClick={() => setFilters({ from: bar.from, to: bar.to, period: undefined })}
              >
                <span className="flex min-h-0 grow items-end justify-center border-line-strong border-b">
                  <span
                    className="w-3/4 max-w-12 rounded-t-xs"
                    style={{ height: heightOf(measure), background: colourOf(measure) }}
                  />
                </span>
                {measure !== "refusals" && (
                  <span className="flex h-8 shrink-0 justify-center pt-px">
                    <span
                      className="w-3/4 max-w-12 rounded-b-xs"
                      style={{ height: heightOf("refusals"), background: colourOf("refusals") }}
                    />
                  </span>
                )}
              </Toolbar.Button>
            </Tooltip>
          );
        })}
      </Toolbar.Root>
      <Axis series={series} />
    </Card>
  );
}

function Axis({ series }: { series: Series }): ReactNode {
  const format = useFormatter();
  const span = Date.parse(series.at(-1)?.to ?? "") - Date.parse(series[0]?.from ?? "");
  const style =
    span > 3 * dayMs
      ? ({ month: "short", day: "numeric" } as const)
      : ({ timeStyle: "short", hourCycle: "h23" } as const);
  // Four bars of six hours make a day, so in fours a label stands at midnight.
  const every = series.length <= 12 ? Math.ceil(series.length / 6) : ceilTo(series.length / 6, 4);
  return (
    <div aria-hidden className="mt-1 flex h-4 shrink-0 overflow-hidden text-muted text-xs">
      {series.map(({ from }, n) => (
        <span key={from} className="min-w-0 flex-1 whitespace-nowrap">
          {n % every === 0 && n + series.length / 8 <= series.length && format.dateTime(new Date(from), style)}
        </span>
      ))}
    </div>
  );
}
