import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { cn } from "@/app/_ui/cn";
import { dayMs, hourMs } from "@/lib/audit/measures";
import type { Overview } from "@/lib/audit/overview";
import { useFilters } from "../use-filters";
import { overviewMessages } from "./messages";
import { type Measure, measureFilters, measureOf, useAmount } from "./use-measure";

/** The period's totals. Choosing one turns the charts to it, and narrows the list to what it counts. */
export function Tiles({ overview: { totals, latency, bursts, from, to } }: { overview: Overview }): ReactNode {
  const t = useText(overviewMessages);
  const amount = useAmount();
  const [filters, setFilters] = useFilters();
  const span = Date.parse(to) - Date.parse(from);
  const [rate, unit] = span > 2 * dayMs ? (["perDay", dayMs] as const) : (["perHour", hourMs] as const);
  const each = (total: number): number => total / (totals.questions || 1);
  const notes: Record<Measure, string | null> = {
    questions: t(rate, { count: Number(((totals.questions * unit) / span).toPrecision(2)) }),
    queries: latency.query && t("median", { time: amount(latency.query.median, "time") }),
    refusals: t("bursts", { count: bursts.length }),
    failures: t(rate, { count: Number(((totals.failures * unit) / span).toPrecision(2)) }),
    time: latency.question && t("p95", { time: amount(latency.question.p95, "time") }),
    tokens: t("perQuestion", { amount: amount(Math.round(each(totals.tokens)), "tokens") }),
    cost: t("perQuestion", { amount: amount(each(totals.cost), "cost") }),
  };
  return (
    <div className="grid @4xl:grid-cols-7 @xl:grid-cols-4 grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line shadow-card">
      {(Object.keys(measureFilters) as Measure[]).map((measure) => {
        const size = measure === "time" ? latency.question?.median : totals[measure];
        const isShown = measure === measureOf(filters);
        return (
          <button
            key={measure}
            type="button"
            aria-pressed={isShown}
            className={cn(
              "flex min-w-0 flex-col border-transparent border-b-2 bg-surface px-3.5 pt-3 pb-2.5 text-left -outline-offset-2 hover:bg-panel @max-4xl:first:col-span-2",
              isShown && "border-accent",
            )}
            onClick={() => setFilters({ show: measure, ...measureFilters[measure] })}
          >
            <span className={cn("font-medium text-xs", isShown ? "text-accent-ink" : "text-muted")}>
              {t(`measures.${measure}`)}
            </span>
            <span className="font-semibold text-[1.375rem] tabular-nums leading-8 tracking-tight">
              {size === undefined ? "—" : amount(size, measure)}
            </span>
            <span className="text-muted text-xs">{notes[measure]}</span>
          </button>
        );
      })}
    </div>
  );
}
