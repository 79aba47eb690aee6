import { ScrollText } from "lucide-react";
import type { ReactNode } from "react";
import useSWRInfinite from "swr/infinite";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import { EmptyState, PendingState } from "@/app/_ui/states";
import { withQuery } from "@/app/_ui/with-query";
import type { EventPage } from "@/lib/audit/event";
import { EventRow } from "./event-row";
import { eventMessages } from "./messages";

type EventListProps = { path: string; query: Record<string, string | undefined>; live?: boolean; own?: boolean };

export function EventList({ path, query, live = false, own = false }: EventListProps): ReactNode {
  const t = useText(eventMessages);
  const { data, error, size, setSize, mutate } = useSWRInfinite<EventPage>(
    (_, previous: EventPage | null) =>
      previous?.next === null ? null : withQuery(path, { ...query, limit: 50, cursor: previous?.next }),
    (key: string) => api<EventPage>("GET", key),
    { refreshInterval: live ? 2000 : 0, dedupingInterval: 500, shouldRetryOnError: live, revalidateOnFocus: false },
  );
  const events = data?.flatMap((page) => page.events) ?? [];
  const hasMore = Boolean(data?.at(-1)?.next);

  return (
    <div className="@container overflow-hidden rounded-lg border bg-surface shadow-card">
      {!data && <PendingState error={error} onRetry={mutate} />}
      {data && <ErrorNotice error={error} className="m-2" />}
      {data && events.length === 0 && (
        <EmptyState
          icon={<ScrollText />}
          title={t(hasMore ? "noneYet" : "none")}
          description={!own && !hasMore && t("noneHint")}
        />
      )}
      {events.length > 0 && (
        <ul className="divide-y">
          {events.map((event) => (
            <EventRow key={event.seq} event={event} own={own} />
          ))}
        </ul>
      )}
      {data && hasMore && (
        <div className="flex justify-center border-t p-2">
          <Button variant="ghost" busy={!error && size > data.length} onClick={() => setSize(data.length + 1)}>
            {t("older")}
          </Button>
        </div>
      )}
    </div>
  );
}
