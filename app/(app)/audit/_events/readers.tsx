import { useFormatter } from "next-intl";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import { Table, TableHead, Td } from "@/app/_ui/table";
import { useApi } from "@/app/_ui/use-api";
import { useDateTime } from "@/app/_ui/use-date-time";
import { withQuery } from "@/app/_ui/with-query";
import type { Period } from "@/lib/audit/overview";
import type { Reader } from "@/lib/audit/readers";
import { useFilters } from "../use-filters";
import { eventMessages } from "./messages";

const shownAtFirst = 5;
const counts = ["queries", "lookups", "exports", "masked"] as const;

/** Who read a table or a column. Nothing, if no query of the period read one of that name. */
export function Readers({ reads, source, period }: { reads: string; source?: string; period: Period }): ReactNode {
  const t = useText(eventMessages);
  const format = useFormatter();
  const dateTime = useDateTime();
  const [, setFilters] = useFilters();
  const [showsAll, setShowsAll] = useState(false);
  const { data, error } = useApi<{ readers: Reader[] }>(withQuery("/audit/readers", { reads, source, ...period }));
  const readers = data?.readers ?? [];
  if (readers.length === 0) return <ErrorNotice error={error} />;
  const everyone = new Set(readers.map(({ user }) => user));
  const sawValues = new Set(
    readers.filter((row) => row.queries + row.lookups + row.exports > 0).map(({ user }) => user),
  );
  const figures = [...counts, "last" as const].map((name) => ({
    label: t(`readers.${name}`),
    className: "text-right",
  }));
  const title = t("readers.title", { name: reads });

  function showReadsBy({ user, lookups }: Reader): void {
    setFilters({ q: undefined, reads, user, routine: lookups ? "shown" : undefined });
  }

  return (
    <div className="flex flex-col gap-2">
      <div className="flex min-h-7 flex-wrap items-center gap-x-2">
        <h2 className="wrap-anywhere font-semibold">{title}</h2>
        <p className="grow text-muted">
          {t("readers.count", { count: sawValues.size, masked: everyone.size - sawValues.size })}
        </p>
        {!showsAll && readers.length > shownAtFirst && (
          <Button variant="ghost" size="sm" onClick={() => setShowsAll(true)}>
            {t("readers.all", { count: readers.length })}
          </Button>
        )}
      </div>
      <Table label={title} className="whitespace-nowrap tabular-nums [&_td]:py-1.5">
        <TableHead columns={[t("fields.user"), t("fields.role"), ...figures]} />
        <tbody>
          {(showsAll ? readers : readers.slice(0, shownAtFirst)).map((reader) => (
            <tr key={`${reader.user} ${reader.role}`}>
              <Td>
                <button type="button" className="link" onClick={() => showReadsBy(reader)}>
                  {reader.user}
                </button>
              </Td>
              <Td className="text-muted">{reader.role}</Td>
              {counts.map((name) => (
                <Td key={name} className="text-right">
                  {format.number(reader[name])}
                </Td>
              ))}
              <Td className="text-right text-muted">{dateTime(reader.last)}</Td>
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}
