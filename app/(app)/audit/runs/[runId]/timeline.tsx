"use client";

import { SearchX } from "lucide-react";
import { useFormatter } from "next-intl";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { EmptyState, PendingState } from "@/app/_ui/states";
import { Switch } from "@/app/_ui/switch";
import { useApi } from "@/app/_ui/use-api";
import { withQuery } from "@/app/_ui/with-query";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { AuditEvent, EventPage } from "@/lib/audit/event";
import { textsOf } from "@/lib/audit/facts";
import { outcomeTones } from "../../_events/event-parts";
import { eventMessages } from "../../_events/messages";
import { BackToAudit } from "../../back-to-audit";
import { auditMessages } from "../../messages";
import { Call, spanOf } from "./call";

const statuses = ["answered", "clarify", "confirm", "declined"] as const;

export function Timeline({ runId }: { runId: string }): ReactNode {
  const t = useText(auditMessages);
  const path = useViewer().can("read-audit") ? "/audit" : "/activity";
  const { data, error, mutate } = useApi<EventPage>(withQuery(path, { runId, limit: 1000 }), {
    refreshInterval: (page) => (page?.events.some(({ outcome }) => outcome === "started") ? 2000 : 0),
  });
  const events = data?.events.toSorted((a, b) => a.seq - b.seq) ?? [];
  const [first] = events;
  return (
    <PageBody>
      <BackToAudit />
      {!data && <PendingState error={error} onRetry={mutate} />}
      {data && !first && <EmptyState icon={<SearchX />} title={t("run.none")} description={t("run.noneHint")} />}
      {first && <Calls events={events} first={first} />}
    </PageBody>
  );
}

function Calls({ events, first }: { events: AuditEvent[]; first: AuditEvent }): ReactNode {
  const t = useText(auditMessages);
  const words = useText(eventMessages);
  const format = useFormatter();
  const [showsLookups, setShowsLookups] = useState(false);
  const lookups = events.filter(({ routine }) => routine).length;
  const { status, outcome } = events.findLast(({ kind }) => kind === "question") ?? first;
  const known = statuses.find((name) => name === status);
  const when = format.dateTime(new Date(first.at), { dateStyle: "medium", timeStyle: "medium" });
  const start = Date.parse(first.at);
  // An export made hours later would squeeze every call of the question into a sliver.
  const end = Math.max(start + 1, ...events.filter(({ kind }) => kind !== "export").map((event) => spanOf(event).end));

  const description = (
    <span className="flex flex-wrap items-center gap-2">
      <Badge tone={outcomeTones[outcome]}>{known ? t(`run.${known}`) : words(`outcomes.${outcome}`)}</Badge>
      <span className="wrap-anywhere">{[first.user, first.role, when].join(" · ")}</span>
    </span>
  );
  const toggle = lookups > 0 && (
    <Switch label={t("run.lookups", { count: lookups })} checked={showsLookups} onCheckedChange={setShowsLookups} />
  );
  return (
    <>
      <PageHeader title={textsOf([first.question])[0] ?? t("run.title")} description={description} actions={toggle} />
      <ol aria-label={t("run.calls")} className="@container">
        {events
          .filter(({ routine }) => showsLookups || !routine)
          .map((event) => (
            <Call key={event.seq} event={event} whole={{ start, end }} />
          ))}
      </ol>
    </>
  );
}
