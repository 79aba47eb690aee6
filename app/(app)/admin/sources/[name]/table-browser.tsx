"use client";

import { SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Pager, pageSize } from "@/app/_ui/pager";
import { SearchInput } from "@/app/_ui/search-input";
import { EmptyState, PendingState } from "@/app/_ui/states";
import { useApi } from "@/app/_ui/use-api";
import { withQuery } from "@/app/_ui/with-query";
import { tableKey } from "@/lib/sources/catalog";
import type { SourceOverview, TablePage } from "@/lib/sources/overview";
import { sourceMessages } from "../messages";
import { sourcePath } from "../source-path";
import { TableEntry } from "./table-entry";

export function TableBrowser({ source }: { source: SourceOverview }): ReactNode {
  const t = useText(sourceMessages);
  const [{ q, offset }, setPlace] = useState({ q: "", offset: 0 });
  // The version is there to make a new catalog a new key in the cache.
  const path = withQuery(`${sourcePath(source.name)}/tables`, { q, offset, limit: pageSize, version: source.version });
  const { data, error, mutate } = useApi<TablePage>(path, { keepPreviousData: true });

  if (source.tableCount === 0) {
    return <EmptyState title={t("browse.unreadable")} description={t("browse.unreadableHint")} />;
  }
  return (
    <div className="flex flex-col gap-3">
      <SearchInput
        label={t("browse.search")}
        className="max-w-sm"
        value={q}
        onChange={(text) => setPlace({ q: text, offset: 0 })}
      />
      {(error || !data) && <PendingState error={error} onRetry={mutate} />}
      {data?.total === 0 && <EmptyState icon={<SearchX />} title={t("browse.none")} />}
      {data && data.tables.length > 0 && (
        <div className="divide-y overflow-hidden rounded-lg border bg-surface">
          {data.tables.map((table) => (
            <TableEntry key={tableKey(table)} table={table} />
          ))}
        </div>
      )}
      {data && <Pager offset={offset} total={data.total} onChange={(next) => setPlace({ q, offset: next })} />}
    </div>
  );
}
