"use client";

import { Database } from "lucide-react";
import Link from "next/link";
import { useFormatter } from "next-intl";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { EmptyState } from "@/app/_ui/states";
import { Table, TableHead, Td } from "@/app/_ui/table";
import { useDateTime } from "@/app/_ui/use-date-time";
import type { SourceOverview } from "@/lib/sources/overview";
import { AddSource } from "./add-source";
import { sourceMessages } from "./messages";
import { SourceBadges } from "./source-badges";
import { sourceHref } from "./source-path";

export function SourceList({ sources }: { sources: SourceOverview[] }): ReactNode {
  const t = useText(sourceMessages);
  const add = <AddSource taken={sources.map((source) => source.name)} />;
  return (
    <PageBody>
      <PageHeader title={t("title")} description={t("description")} actions={sources.length > 0 && add} />
      {sources.length === 0 ? (
        <EmptyState icon={<Database />} title={t("empty")} description={t("emptyHint")} action={add} />
      ) : (
        <Table label={t("title")}>
          <TableHead
            columns={[
              t("name"),
              { label: t("address"), className: "max-md:hidden" },
              { label: t("tables"), className: "text-right" },
              { label: t("refreshed"), className: "max-md:hidden" },
            ]}
          />
          <tbody>
            {sources.map((source) => (
              <SourceRow key={source.name} source={source} />
            ))}
          </tbody>
        </Table>
      )}
    </PageBody>
  );
}

function SourceRow({ source }: { source: SourceOverview }): ReactNode {
  const format = useFormatter();
  const dateTime = useDateTime();
  return (
    <tr>
      <Td>
        <div className="flex flex-wrap items-center gap-2">
          <Link href={sourceHref(source.name)} className="link wrap-anywhere font-medium">
            {source.name}
          </Link>
          <SourceBadges source={source} />
        </div>
        {source.description && <p className="wrap-anywhere text-muted">{source.description}</p>}
      </Td>
      <Td className="wrap-anywhere font-mono text-muted text-xs max-md:hidden">{!source.builtIn && source.address}</Td>
      <Td className="text-right tabular-nums">{format.number(source.tableCount)}</Td>
      <Td className="whitespace-nowrap text-muted max-md:hidden">{dateTime(source.refreshedAt)}</Td>
    </tr>
  );
}
