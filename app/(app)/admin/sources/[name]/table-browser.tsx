"use client";

import { SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Input } from "@/app/_ui/input";
import { EmptyState, ErrorState, LoadingState } from "@/app/_ui/states";
import { useApi } from "@/app/_ui/use-api";
import { tableKey } from "@/lib/sources/catalog";
import type { SourceOverview, TablePage } from "@/lib/sources/overview";
import { sourceMessages } from "../messages";
import { sourcePath } from "../source-path";
import { TableEntry } from "./table-entry";

const pageSize = 50;

export function TableBrowser({ source }: { source: SourceOverview }): ReactNode {
  const t = useText(sourceMessages);
  const [{ q, offset }, setPlace] = useState({ q: "", offset: 0 });
  // The version is there to make a new catalog a new key in the cache.
  const query = new URLSearchParams({ q, offset: `${offset}`, limit: `${pageSize}`, version: `${source.version}` });
  const path = `${sourcePath(source.name)}/tables?${query}`;
  const { data, error, mutate } = useApi<TablePage>(path, { keepPreviousData: true });

  if (source.tableCount === 0)
    return <EmptyState title={t("browse.unreadable")} description={t("browse.unreadableHint")} />;
  return (
    <div className="flex flex-col gap-3">
      <Input
        type="search"
        aria-label={t("browse.search")}
        placeholder={t("browse.search")}
        maxLength={200}
        className="max-w-sm"
        value={q}
        onChange={(event) => setPlace({ q: event.target.value, offset: 0 })}
      />
      {error && <ErrorState error={error} onRetry={mutate} />}
      {!error && !data && <LoadingState />}
      {data?.total === 0 && <EmptyState icon={<SearchX />} title={t("browse.none")} />}
      {data && data.tables.length > 0 && (
        <div className="divide-y overflow-hidden rounded-lg border bg-surface">
          {data.tables.map((table) => (
            <TableEntry key={tableKey(table)} table={table} />
          ))}
        </div>
      )}
      {data && (data.total > pageSize || offset > 0) && (
        <div className="flex items-center justify-end gap-2 text-muted">
          {t("browse.shown", { from: offset + 1, to: Math.min(offset + pageSize, data.total), total: data.total })}
          <Button size="sm" disabled={offset === 0} onClick={() => setPlace({ q, offset: offset - pageSize })}>
            {t("browse.previous")}
          </Button>
          <Button
            size="sm"
            disabled={offset + pageSize >= data.total}
            onClick={() => setPlace({ q, offset: offset + pageSize })}
          >
            {t("browse.next")}
          </Button>
        </div>
      )}
    </div>
  );
}
