"use client";

import { Inbox } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWRInfinite from "swr/infinite";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { EmptyState, PendingState } from "@/app/_ui/states";
import { Tab, TabList, TabPanel, Tabs } from "@/app/_ui/tabs";
import { useLeaveWarning } from "@/app/_ui/use-leave-warning";
import { withQuery } from "@/app/_ui/with-query";
import type { ReviewItem } from "@/lib/authoring/skills/shapes";
import type { Correction } from "./correction-form";
import { reviewMessages } from "./messages";
import { ReviewEntry } from "./review-entry";

type QueuePage = { items: ReviewItem[]; next?: string };

const kinds = ["all", "thumbs-down", "unanswered"] as const;

export function ReviewQueue(): ReactNode {
  const t = useText(reviewMessages);
  const [kind, setKind] = useState("all");

  function pathOf(_: number, previous: QueuePage | null): string | null {
    if (previous && !previous.next) return null;
    return withQuery("/review", { kind: kind === "all" ? undefined : kind, cursor: previous?.next });
  }
  // Reading the queue again unasked could take away an entry that is being corrected.
  const options = {
    revalidateOnFocus: false,
    revalidateOnReconnect: false,
    revalidateOnMount: true,
    dedupingInterval: 0,
  };
  const { data, error, mutate, size, setSize } = useSWRInfinite(pathOf, (path) => api<QueuePage>("GET", path), options);
  const [closed, setClosed] = useState<string[]>([]);
  const items = data?.flatMap((page) => page.items).filter(({ runId }) => !closed.includes(runId));
  // Kept here, so that folding an entry or filtering it out loses nothing.
  const [changes, setChanges] = useState<Record<string, Partial<Correction>>>({});
  const isCorrecting = Object.entries(changes).some(([runId, { sql }]) => sql && !closed.includes(runId));
  useLeaveWarning(isCorrecting && t("leave"));
  const hasMore = Boolean(data?.at(-1)?.next);

  return (
    <PageBody className="max-w-4xl">
      <PageHeader title={t("title")} description={t("description")} />
      <Tabs value={kind} onValueChange={setKind}>
        <TabList aria-label={t("title")}>
          {kinds.map((each) => (
            <Tab key={each} value={each}>
              {t(`kinds.${each}`)}
            </Tab>
          ))}
        </TabList>
        <TabPanel value={kind} className="flex flex-col gap-3">
          {(error || !items) && <PendingState error={error} onRetry={mutate} />}
          {items?.length === 0 && !hasMore && (
            <EmptyState icon={<Inbox />} title={t("empty")} description={t("emptyHint")} />
          )}
          <div className="divide-y rounded-lg border bg-surface empty:hidden">
            {items?.map((item) => (
              <ReviewEntry
                key={item.runId}
                item={item}
                changes={changes[item.runId] ?? {}}
                onChange={(next) => setChanges((all) => ({ ...all, [item.runId]: next }))}
                onClosed={() => setClosed((ids) => [...ids, item.runId])}
              />
            ))}
          </div>
          {hasMore && (
            <Button className="self-center" onClick={() => setSize(size + 1)}>
              {t("more")}
            </Button>
          )}
        </TabPanel>
      </Tabs>
    </PageBody>
  );
}
