"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { EventList } from "./_events/event-list";
import { KindAndOutcome } from "./_events/filter-controls";
import { auditMessages } from "./messages";
import { useFilters } from "./use-filters";

export function OwnActivity(): ReactNode {
  const t = useText(auditMessages);
  const [{ kind, outcome }] = useFilters();
  return (
    <PageBody>
      <PageHeader title={t("own.title")} description={t("own.lead")} actions={<KindAndOutcome />} />
      <EventList path="/activity" query={{ kind, outcome }} own />
    </PageBody>
  );
}
