"use client";

import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { LoadingState } from "@/app/_ui/states";
import { Switch } from "@/app/_ui/switch";
import { EventList } from "./_events/event-list";
import { FilterChips, KindAndOutcome, SearchBox } from "./_events/filter-controls";
import { Readers } from "./_events/readers";
import { OverviewPanel } from "./_overview/overview-panel";
import { ExportDialog } from "./_tools/export-dialog";
import { MoreTools } from "./_tools/more-tools";
import { PeriodPicker } from "./_tools/period-picker";
import { VerifyDialog } from "./_tools/verify-dialog";
import { auditMessages } from "./messages";
import { chipNames, useFilters } from "./use-filters";
import { usePeriod } from "./use-period";

export function Dashboard(): ReactNode {
  const t = useText(auditMessages);
  const [filters, setFilters] = useFilters();
  const period = usePeriod(filters);
  const [live, setLive] = useState(false);
  if (!period) return <LoadingState />;

  const { q, kind, outcome, routine, reads = q, source } = filters;
  const chips = Object.fromEntries(chipNames.map((name) => [name, filters[name]]));
  const query = { ...chips, ...period, q, kind, outcome, routine: routine ? undefined : "false" };
  const actions = (
    <>
      <PeriodPicker period={period} />
      <VerifyDialog />
      <ExportDialog period={period} />
      <MoreTools />
    </>
  );
  return (
    <PageBody className="max-w-7xl gap-3">
      <div className="mb-1">
        <PageHeader title={t("title")} description={t("lead")} actions={actions} />
      </div>
      <OverviewPanel period={period} live={live} />
      <section aria-label={t("events")} className="mt-2 flex flex-col gap-3">
        <div className="flex flex-wrap items-center gap-2">
          <SearchBox />
          <KindAndOutcome />
          <Switch
            label={t("routine")}
            title={t("routineHint")}
            className="mx-2"
            checked={Boolean(routine)}
            onCheckedChange={(checked) => setFilters({ routine: checked ? "shown" : undefined })}
          />
          <Switch label={t("live")} checked={live} onCheckedChange={setLive} />
        </div>
        <FilterChips />
        {reads && <Readers reads={reads} source={source} period={period} />}
        <EventList path="/audit" query={query} live={live} />
      </section>
    </PageBody>
  );
}
