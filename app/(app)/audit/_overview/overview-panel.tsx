import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { cn } from "@/app/_ui/cn";
import { Notice } from "@/app/_ui/notice";
import { PendingState } from "@/app/_ui/states";
import { useApi } from "@/app/_ui/use-api";
import { useDateTime } from "@/app/_ui/use-date-time";
import { withQuery } from "@/app/_ui/with-query";
import type { Burst } from "@/lib/audit/bursts";
import type { Overview, Period } from "@/lib/audit/overview";
import { chipNames, useFilters } from "../use-filters";
import { wholeHours } from "../use-period";
import { Breakdowns, RefusalsByRule } from "./breakdowns";
import { overviewMessages } from "./messages";
import { Tiles } from "./tiles";
import { TimeChart } from "./time-chart";
import { measureFilters } from "./use-measure";

export function OverviewPanel({ period, live }: { period: Period; live: boolean }): ReactNode {
  const t = useText(overviewMessages);
  const { data, error, isLoading, mutate } = useApi<Overview>(withQuery("/audit/overview", period), {
    refreshInterval: live ? 5000 : 0,
    keepPreviousData: true,
  });
  if (error || !data) {
    return (
      <div className="grid min-h-88 place-items-center rounded-lg border">
        <PendingState error={error} onRetry={mutate} />
      </div>
    );
  }
  return (
    <section aria-label={t("label")} className={cn("@container flex flex-col gap-3", isLoading && "opacity-60")}>
      {data.bursts.map((burst) => (
        <BurstNotice key={burst.user} burst={burst} />
      ))}
      <Tiles overview={data} />
      <div className="grid @2xl:grid-cols-2 @4xl:grid-cols-[5fr_4fr_3fr] grid-cols-1 gap-3">
        <TimeChart series={data.series} />
        <Breakdowns by={data.by} />
        <RefusalsByRule rules={data.by.rule} />
      </div>
    </section>
  );
}

function BurstNotice({ burst: { user, first, last, refusals } }: { burst: Burst }): ReactNode {
  const t = useText(overviewMessages);
  const dateTime = useDateTime();
  const [, setFilters] = useFilters();
  const minutes = Math.max(1, Math.ceil((Date.parse(last) - Date.parse(first)) / 60_000));
  const cleared = Object.fromEntries([...chipNames, "q"].map((name) => [name, undefined]));
  const hours = wholeHours(Date.parse(first), Date.parse(last) + 1);
  const inspect = (): void => setFilters({ ...cleared, ...hours, ...measureFilters.refusals, show: "refusals", user });
  const title = (
    <>
      <span className="mr-2">{t("burst", { user, count: refusals, minutes })}</span>
      <span className="inline-block font-normal">{dateTime(first)}</span>
    </>
  );
  const action = (
    <Button size="sm" className="-my-1 -mr-1.5" onClick={inspect}>
      {t("inspect")}
    </Button>
  );
  return <Notice tone="warning" title={title} action={action} className="py-2.5" />;
}
