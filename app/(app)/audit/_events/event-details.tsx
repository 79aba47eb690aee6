import { useFormatter } from "next-intl";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { cn } from "@/app/_ui/cn";
import { Notice } from "@/app/_ui/notice";
import { SqlView } from "@/app/_ui/sql-view";
import { useDuration } from "@/app/_ui/use-duration";
import type { AuditEvent, Details } from "@/lib/audit/event";
import { factsOf } from "@/lib/audit/facts";
import { ChangeTable } from "./change-table";
import { textOf } from "./changes";
import { eventMessages } from "./messages";

type Known = keyof typeof eventMessages.en.fields;

const shownApart = new Set(["sql", "executedSql", "before", "after", "withheld", "erased"]);
const ofTheLink = new Set([
  "id",
  "seq",
  "lastSeq",
  "at",
  "endedAt",
  "user",
  "role",
  "kind",
  "outcome",
  "runId",
  "routine",
]);

/** All that the log holds of an event. `brief` leaves out what a timeline says once for all its calls. */
export function EventDetails({ event, brief = false }: { event: AuditEvent; brief?: boolean }): ReactNode {
  const t = useText(eventMessages);
  const format = useFormatter();
  const duration = useDuration();
  const { user, role, id, seq, lastSeq, durationMs } = event;
  const at = format.dateTime(new Date(event.at), { dateStyle: "medium", timeStyle: "long" });
  const fields: Details = {
    ...(!brief && { user, role, at }),
    ...Object.fromEntries(Object.entries(event).filter(([name]) => !shownApart.has(name) && !ofTheLink.has(name))),
    reads: factsOf(event).reads.map(({ table, columns }) => `${table}${columns[0] ? ` (${columns.join(", ")})` : ""}`),
    durationMs: !brief && typeof durationMs === "number" ? duration(durationMs) : undefined,
    links: [...new Set([seq, lastSeq])],
    id,
  };
  const filled = Object.entries(fields).filter(([, value]) => textOf(value) !== "" && value !== false);

  return (
    <div className="@container flex flex-col gap-3">
      {event.withheld === true && <Notice>{t("withheldHint")}</Notice>}
      {event.erased && <Notice>{t("erasedHint")}</Notice>}
      {typeof event.sql === "string" && <SqlPair event={event} sql={event.sql} />}
      {(event.before !== undefined || event.after !== undefined) && event.outcome === "ok" && (
        <ChangeTable before={event.before} after={event.after} />
      )}
      <dl className="flex flex-wrap gap-x-8 gap-y-2.5 text-xs">
        {filled.map(([name, value]) => (
          <div key={name} className="min-w-0">
            <dt className="text-muted">{name in eventMessages.en.fields ? t(`fields.${name as Known}`) : name}</dt>
            <dd className="wrap-anywhere mt-0.5 whitespace-pre-wrap">{textOf(value)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

function SqlPair({ event: { executedSql, outcome }, sql }: { event: AuditEvent; sql: string }): ReactNode {
  const t = useText(eventMessages);
  const hasRun = typeof executedSql === "string";
  // On MySQL, every name in the SQL as run is in backticks.
  const dialect = hasRun && executedSql.includes("`") && !executedSql.includes('"') ? "mysql" : "postgres";
  return (
    <div className={cn("grid gap-3", hasRun && "@2xl:grid-cols-2")}>
      <figure className="flex min-w-0 flex-col gap-1">
        <figcaption className="text-muted text-xs">{t("asWritten")}</figcaption>
        <SqlView sql={sql} dialect={dialect} verbatim={!hasRun} className="grow" />
        {!hasRun && outcome === "refused" && <p className="text-warning text-xs">{t("notRun")}</p>}
      </figure>
      {hasRun && (
        <figure className="flex min-w-0 flex-col gap-1">
          <figcaption className="text-muted text-xs">{t("asRun")}</figcaption>
          <SqlView sql={executedSql} dialect={dialect} className="grow" />
        </figure>
      )}
    </div>
  );
}
