import { useFormatter } from "next-intl";
import { useDuration } from "@/app/_ui/use-duration";
import type { Sums } from "@/lib/audit/measures";
import type { Filters } from "../use-filters";

/** What the overview can show, each with the events that it counts. */
export const measureFilters = {
  questions: { kind: "question", outcome: undefined },
  queries: { kind: "query", outcome: undefined },
  refusals: { kind: undefined, outcome: "refused" },
  failures: { kind: undefined, outcome: "failed" },
  time: { kind: "question", outcome: undefined },
  tokens: { kind: "model", outcome: undefined },
  cost: { kind: "model", outcome: undefined },
} satisfies Record<string, Filters>;

export type Measure = keyof typeof measureFilters;

export function measureOf({ show }: Filters): Measure {
  return show && Object.hasOwn(measureFilters, show) ? (show as Measure) : "questions";
}

export function sizeOf(sums: Sums, measure: Measure): number {
  return measure === "time" ? sums.durationMs / (sums.timed || 1) : sums[measure];
}

export function colourOf(measure: Measure): string {
  if (measure === "refusals") return "var(--color-chart-3)";
  return measure === "failures" ? "var(--color-chart-4)" : "var(--color-chart-1)";
}

/** Cost has no symbol: it is in whatever currency the models' prices were given in. */
export function useAmount(): (size: number, measure: Measure) => string {
  const format = useFormatter();
  const duration = useDuration();
  return (size, measure) => {
    if (measure === "time") return duration(size);
    if (measure === "cost" && size > 0 && size < 0.1) return format.number(size, { maximumSignificantDigits: 2 });
    if (measure === "cost") return format.number(size, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
    return format.number(size, { notation: size >= 100_000 ? "compact" : "standard", maximumFractionDigits: 1 });
  };
}
