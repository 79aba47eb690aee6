import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Card } from "@/app/_ui/card";
import { cn } from "@/app/_ui/cn";
import { Tab, TabList, TabPanel, Tabs } from "@/app/_ui/tabs";
import type { Overview, Share } from "@/lib/audit/overview";
import { type Filters, useFilters } from "../use-filters";
import { overviewMessages } from "./messages";
import { colourOf, type Measure, measureFilters, measureOf, sizeOf, useAmount } from "./use-measure";

const facets = ["user", "role", "skill", "source", "table"] as const;
const ofTables: Measure[] = ["queries", "refusals", "failures"];
const longestList = 12;

export function Breakdowns({ by }: { by: Overview["by"] }): ReactNode {
  const t = useText(overviewMessages);
  const [filters, setFilters] = useFilters();
  const facet = facets.find((name) => name === filters.by) ?? "user";
  const chosen = measureOf(filters);
  // A table is read by queries, not by questions or model calls.
  const measure = facet === "table" && !ofTables.includes(chosen) ? "queries" : chosen;

  function filterOf(key: string): Filters {
    const slash = key.indexOf("/");
    return facet === "table" ? { source: key.slice(0, slash), reads: key.slice(slash + 1) } : { [facet]: key };
  }

  return (
    <Card className="h-62 pt-2">
      <Tabs value={facet} onValueChange={(name) => setFilters({ by: name })} className="flex h-full flex-col">
        <div className="flex items-center gap-3 border-b">
          <h2 className="shrink-0 font-semibold">{t("by", { measure: t(`measures.${measure}`) })}</h2>
          <TabList className="gap-3 border-b-0 text-xs">
            {facets.map((name) => (
              <Tab key={name} value={name}>
                {t(`facets.${name}`)}
              </Tab>
            ))}
          </TabList>
        </div>
        <TabPanel value={facet} className="min-h-0 grow overflow-y-auto pt-2">
          <Bars shares={by[facet]} measure={measure} filterOf={filterOf} />
        </TabPanel>
      </Tabs>
    </Card>
  );
}

export function RefusalsByRule({ rules }: { rules: Share[] }): ReactNode {
  const t = useText(overviewMessages);
  return (
    <Card className="flex @2xl:h-62 max-h-62 flex-col pt-2">
      <h2 className="border-b font-semibold leading-9">{t("byRule")}</h2>
      <div className="min-h-0 grow overflow-y-auto pt-2">
        <Bars shares={rules} measure="refusals" filterOf={(rule) => ({ rule, ...measureFilters.refusals })} />
      </div>
    </Card>
  );
}

type BarsProps = { shares: Share[]; measure: Measure; filterOf: (key: string) => Filters };

function Bars({ shares, measure, filterOf }: BarsProps): ReactNode {
  const t = useText(overviewMessages);
  const amount = useAmount();
  const [filters, setFilters] = useFilters();
  const bars = shares
    .map((share) => ({ key: share.key, size: sizeOf(share, measure) }))
    .filter(({ size }) => size > 0)
    .sort((a, b) => b.size - a.size)
    .slice(0, longestList);
  const top = bars[0]?.size;
  if (!top) return <p className="grid h-full place-items-center text-muted">{t("nothing")}</p>;

  return (
    <ul className="flex flex-col gap-1">
      {bars.map(({ key, size }) => {
        const wanted = Object.entries(filterOf(key)) as [keyof Filters, string | undefined][];
        const isOn = wanted.every(([name, value]) => filters[name] === value);
        const toggled = Object.fromEntries(wanted.map(([name, value]) => [name, isOn ? undefined : value]));
        return (
          <li key={key}>
            <button
              type="button"
              aria-pressed={isOn}
              className={cn(
                "relative flex h-6.5 w-full items-center justify-between gap-3 rounded px-2 text-xs -outline-offset-2 hover:bg-panel",
                isOn && "font-semibold ring-1 ring-line-strong ring-inset",
              )}
              onClick={() => setFilters(toggled)}
            >
              <span
                className="absolute inset-y-0 left-0 rounded opacity-18"
                style={{ width: `${(100 * size) / top}%`, background: colourOf(measure) }}
              />
              <span className="relative truncate">{key}</span>
              <span className="relative shrink-0 tabular-nums">{amount(size, measure)}</span>
            </button>
          </li>
        );
      })}
    </ul>
  );
}
