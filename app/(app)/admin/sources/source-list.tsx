"use client";

import { Database } from "lucide-react";
import Link from "next/link";
import { useFormatter } from "next-intl";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { PageBody, PageHeader } from "@/app/_ui/page-header";
import { EmptyState } from "@/app/_ui/states";
import { Table, Td, Th } from "@/app/_ui/table";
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
          <thead>
            <tr>
              <Th>{t("name")}</Th>
              <Th className="max-md:hidden">{t("address")}</Th>
              <Th className="text-right">{t("tables")}</Th>
              <Th className="max-md:hidden">{t("refreshed")}</Th>
            </tr>
          </thead>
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
      <Td className="whitespace-nowrap text-muted max-md:hidden">
        {format.dateTime(new Date(source.refreshedAt), { dateStyle: "medium", timeStyle: "short" })}
      </Td>
    </tr>
  );
}
