import { useFormatter } from "next-intl";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { ErrorNotice } from "@/app/_ui/notice";
import { Table, Td, Th } from "@/app/_ui/table";
import { useApi } from "@/app/_ui/use-api";
import type { Period } from "@/lib/audit/overview";
import type { Reader } from "@/lib/audit/readers";
import { useFilters, withQuery } from "../use-filters";
import { eventMessages } from "./messages";

const shownAtFirst = 5;
const counts = ["queries", "lookups", "exports", "masked"] as const;

/** Who read a table or a column. Nothing, if no query of the period read one of that name. */
export function Readers({ reads, source, period }: { reads: string; source?: string; period: Period }): ReactNode {
  const t = useText(eventMessages);
  const format = useFormatter();
  const [, setFilters] = useFilters();
  const [showsAll, setShowsAll] = useState(false);
  const { data, error } = useApi<{ readers: Reader[] }>(withQuery("/audit/readers", { reads, source, ...period }));
  const readers = data?.readers ?? [];
  if (readers.length === 0) return <ErrorNotice error={error} />;
  const everyone = new Set(readers.map(({ user }) => user));
  const sawValues = new Set(
    readers.filter((row) => row.queries + row.lookups + row.exports > 0).map(({ user }) => user),
  );
  const title = t("readers.title", { name: reads });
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
        <thead>
          <tr>
            <Th>{t("fields.user")}</Th>
            <Th>{t("fields.role")}</Th>
            {counts.map((name) => (
              <Th key={name} className="text-right">
                {t(`readers.${name}`)}
              </Th>
            ))}
            <Th className="text-right">{t("readers.last")}</Th>
          </tr>
        </thead>
        <tbody>
          {(showsAll ? readers : readers.slice(0, shownAtFirst)).map((reader) => (
            <tr key={`${reader.user} ${reader.role}`}>
              <Td>
                <button
                  type="button"
                  className="link"
                  onClick={() =>
                    setFilters({
                      q: undefined,
                      reads,
                      user: reader.user,
                      routine: reader.lookups ? "shown" : undefined,
                    })
                  }
                >
                  {reader.user}
                </button>
              </Td>
              <Td className="text-muted">{reader.role}</Td>
              {counts.map((name) => (
                <Td key={name} className="text-right">
                  {format.number(reader[name])}
                </Td>
              ))}
              <Td className="text-right text-muted">
                {format.dateTime(new Date(reader.last), { dateStyle: "medium", timeStyle: "short" })}
              </Td>
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}
