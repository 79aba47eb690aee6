"use client";

import { ChevronRight } from "lucide-react";
import { useFormatter } from "next-intl";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import { type Table, tableKey } from "@/lib/sources/catalog";
import { sourceMessages } from "../messages";
import { ColumnTable } from "./column-table";

export function TableEntry({ table }: { table: Table }): ReactNode {
  const t = useText(sourceMessages);
  const format = useFormatter();
  const [isOpen, setOpen] = useState(false);
  const { estimatedRows = 0, reads } = table;
  const rows = format.number(estimatedRows, { notation: "compact", maximumSignificantDigits: 2 });

  return (
    <details className="group" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex cursor-pointer list-none items-center gap-2 px-3 py-2 -outline-offset-2 hover:bg-panel">
        <ChevronRight className="shrink-0 text-muted transition-transform group-open:rotate-90" />
        <span className="wrap-anywhere font-medium">
          <span className="font-normal text-muted">{table.schema}.</span>
          {table.name}
        </span>
        {table.kind !== "table" && <Badge>{t(`browse.kinds.${table.kind}`)}</Badge>}
        <span className="min-w-0 flex-1 truncate text-muted group-open:invisible">{table.comment}</span>
        <span className="whitespace-nowrap text-muted text-xs tabular-nums max-sm:hidden">
          {/* Below this, an estimate can be little more than the size of an almost empty file. */}
          {estimatedRows >= 1000 && `${t("browse.rows", { count: rows })} · `}
          {t("browse.columnCount", { count: table.columns.length })}
        </span>
      </summary>
      {isOpen && (
        <div className="flex flex-col gap-2 px-3 pt-1 pb-3 sm:pl-9">
          {table.comment && <p className="wrap-anywhere whitespace-pre-line">{table.comment}</p>}
          {reads === "unknown" && <p className="text-muted">{t("browse.readsUnknown")}</p>}
          {Array.isArray(reads) && reads.length > 0 && (
            <p className="wrap-anywhere text-muted">
              {t("browse.reads", { tables: format.list(reads.map((read) => read.table)) })}
            </p>
          )}
          <ColumnTable table={table} label={t("browse.columnsOf", { table: tableKey(table) })} />
        </div>
      )}
    </details>
  );
}
