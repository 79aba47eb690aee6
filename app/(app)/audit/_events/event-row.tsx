import { ListTree, User } from "lucide-react";
import Link from "next/link";
import { useFormatter } from "next-intl";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { cn } from "@/app/_ui/cn";
import { useDuration } from "@/app/_ui/use-duration";
import type { AuditEvent } from "@/lib/audit/event";
import { useFilters } from "../use-filters";
import { EventDetails } from "./event-details";
import { kindIcons, Outcome, Summary } from "./event-parts";
import { eventMessages } from "./messages";

export function EventRow({ event, own }: { event: AuditEvent; own: boolean }): ReactNode {
  const t = useText(eventMessages);
  const format = useFormatter();
  const duration = useDuration();
  const [isOpen, setOpen] = useState(false);
  const Icon = kindIcons[event.kind];
  return (
    <li className={cn(isOpen && "bg-panel")}>
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex min-h-9 w-full @3xl:flex-nowrap flex-wrap items-center gap-x-3 gap-y-1 px-3 py-2 text-left -outline-offset-2 hover:bg-panel"
        onClick={() => setOpen(!isOpen)}
      >
        <time dateTime={event.at} className="w-26 shrink-0 whitespace-nowrap text-muted text-xs tabular-nums">
          {format.dateTime(new Date(event.at), {
            month: "short",
            day: "numeric",
            hour: "2-digit",
            minute: "2-digit",
            second: "2-digit",
            hourCycle: "h23",
          })}
        </time>
        {!own && (
          <span className="@3xl:w-48 @5xl:w-79 min-w-0 @3xl:flex-none flex-1 truncate text-xs">
            {event.user}
            <span className="ml-2 @5xl:inline hidden text-muted">{event.role}</span>
          </span>
        )}
        <span className="flex min-w-0 grow @3xl:basis-0 basis-full items-center gap-2">
          <span className="flex @3xl:w-21 shrink-0 items-center gap-1.5 text-muted text-xs">
            <Icon className={cn("size-3.5", event.kind === "question" && "text-accent-ink")} />
            <span className="@max-3xl:sr-only">{t(`kinds.${event.kind}`)}</span>
          </span>
          <Summary event={event} />
          <span className="ml-auto flex shrink-0">
            <Outcome event={event} />
          </span>
        </span>
        <span className="@3xl:block hidden w-14 shrink-0 whitespace-nowrap text-right text-muted text-xs tabular-nums">
          {typeof event.durationMs === "number" && duration(event.durationMs)}
        </span>
      </button>
      {isOpen && (
        <div className="flex flex-col gap-3 px-3 pt-1 pb-3">
          <EventDetails event={event} />
          <RowActions event={event} own={own} />
        </div>
      )}
    </li>
  );
}

function RowActions({ event: { runId, user }, own }: { event: AuditEvent; own: boolean }): ReactNode {
  const t = useText(eventMessages);
  const [, setFilters] = useFilters();
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {runId && (
        <Button size="sm" asChild>
          <Link href={`/audit/runs/${encodeURIComponent(runId)}`} prefetch={false}>
            <ListTree />
            {t("timeline")}
          </Link>
        </Button>
      )}
      {!own && (
        <Button size="sm" icon={<User />} onClick={() => setFilters({ user })}>
          {t("ofUser")}
        </Button>
      )}
    </div>
  );
}
