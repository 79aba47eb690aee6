import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { cn } from "@/app/_ui/cn";
import { tones } from "@/app/_ui/tone";
import { useDuration } from "@/app/_ui/use-duration";
import type { AuditEvent } from "@/lib/audit/event";
import { EventDetails } from "../../_events/event-details";
import { kindIcons, Outcome, outcomeTones, Summary } from "../../_events/event-parts";
import { eventMessages } from "../../_events/messages";

type Span = { start: number; end: number };

/** One call of a question, with a bar for when it ran. People's queries start open, since they are what is looked for. */
export function Call({ event, whole }: { event: AuditEvent; whole: Span }): ReactNode {
  const t = useText(eventMessages);
  const duration = useDuration();
  const [isOpen, setOpen] = useState(event.kind === "query" && !event.routine);
  const Icon = kindIcons[event.kind];
  const { start, end } = spanOf(event);
  const share = (ms: number): string => `${Math.min(100, (100 * ms) / (whole.end - whole.start))}%`;
  return (
    <li className="relative flex gap-3 pb-2 before:absolute before:inset-y-0 before:left-3.5 before:w-px before:bg-line last:before:h-2">
      <span
        className={cn(
          "relative mt-0.5 grid size-7 shrink-0 place-items-center rounded-full ring-4 ring-canvas",
          tones[event.outcome === "ok" ? "neutral" : outcomeTones[event.outcome]],
        )}
      >
        <Icon className="size-3.5" />
      </span>
      <div className="min-w-0 flex-1">
        <button
          type="button"
          aria-expanded={isOpen}
          className="flex h-8 w-full items-center gap-3 rounded-md px-1.5 text-left hover:bg-panel"
          onClick={() => setOpen(!isOpen)}
        >
          <span className="@max-xl:sr-only w-14 shrink-0 text-muted text-xs">{t(`kinds.${event.kind}`)}</span>
          <Summary event={event} />
          <span className="ml-auto flex shrink-0">
            <Outcome event={event} />
          </span>
          <span className="@2xl:flex hidden h-1.5 w-44 shrink-0 rounded-full bg-subtle">
            <span style={{ width: share(start - whole.start) }} />
            <span className="min-w-1.5 rounded-full bg-chart-1" style={{ width: share(end - start) }} />
          </span>
          <span className="@md:block hidden w-14 shrink-0 whitespace-nowrap text-right text-muted text-xs tabular-nums">
            {end > start && duration(end - start)}
          </span>
        </button>
        {isOpen && (
          <div className="mt-1 mb-2 rounded-lg border bg-surface p-3 shadow-card">
            <EventDetails event={event} brief />
          </div>
        )}
      </div>
    </li>
  );
}

export function spanOf({ at, durationMs }: AuditEvent): Span {
  const start = Date.parse(at);
  return { start, end: start + (typeof durationMs === "number" ? durationMs : 0) };
}
