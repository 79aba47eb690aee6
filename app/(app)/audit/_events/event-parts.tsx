import { BookOpen, Cpu, Database, Download, KeyRound, MessageSquare, Settings2, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import { cn } from "@/app/_ui/cn";
import type { Tone } from "@/app/_ui/tone";
import type { AuditEvent, EventOutcome } from "@/lib/audit/event";
import { factsOf, textsOf } from "@/lib/audit/facts";
import { eventMessages } from "./messages";

export const kindIcons = {
  question: MessageSquare,
  query: Database,
  model: Cpu,
  tool: Wrench,
  skill: BookOpen,
  export: Download,
  auth: KeyRound,
  admin: Settings2,
};

export const outcomeTones: Record<EventOutcome, Tone> = {
  ok: "success",
  started: "accent",
  refused: "warning",
  failed: "danger",
  cancelled: "neutral",
};

/** What happened, in one line. */
export function Summary({ event }: { event: AuditEvent }): ReactNode {
  const t = useText(eventMessages);
  const { question, action, sql, model, tool, skill, subject, purpose, query, method, format } = event;
  const [main] = textsOf([question, action, sql, model, tool, skill]);
  if (!main) return <span className="truncate text-muted italic">{t(event.withheld ? "withheld" : "erased")}</span>;
  const isSql = main === sql;
  const [aside] = isSql ? [] : textsOf([subject, purpose, query, method, format]);
  return (
    <span className={cn("min-w-0 truncate", isSql && "font-mono text-xs", main === question && "font-medium")}>
      {main.slice(0, 400)}
      {aside && <span className="ml-1 text-muted"> {aside.slice(0, 400)}</span>}
    </span>
  );
}

/** What went well says only its size, so that what did not stands out. */
export function Outcome({ event }: { event: AuditEvent }): ReactNode {
  const t = useText(eventMessages);
  const { rule, tokens } = factsOf(event);
  if (event.outcome !== "ok") {
    const label = [t(`outcomes.${event.outcome}`), rule === "other" ? undefined : rule].filter(Boolean).join(" · ");
    return <Badge tone={outcomeTones[event.outcome]}>{label}</Badge>;
  }
  const rows = typeof event.rowCount === "number" && t("rows", { count: event.rowCount });
  return (
    <span className="whitespace-nowrap text-muted text-xs tabular-nums">
      {rows || (tokens > 0 && t("tokens", { count: tokens }))}
    </span>
  );
}
