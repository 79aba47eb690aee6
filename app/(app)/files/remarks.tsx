"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Notice } from "@/app/_ui/notice";
import type { FileColumn, FileTable, Sighting } from "@/lib/files/data-file";
import { fileMessages } from "./messages";

/** The rows that are not in a table, and those that may not belong there. */
export function RowRemarks({ table: { leftOut, leftOutCount, doubts } }: { table: FileTable }): ReactNode {
  const t = useText(fileMessages);
  const listOf = (rows: (Sighting & { reason: string })[], words: "reason" | "doubt"): ReactNode => (
    <ul tabIndex={rows.length > 6 ? 0 : undefined} className="max-h-32 overflow-y-auto">
      {rows.map(({ row, reason, text }) => (
        <li key={row} className="truncate">
          <span className="mr-2 text-muted">{t(`remarks.${words}`, { row, reason })}</span> {text}
        </li>
      ))}
    </ul>
  );
  return (
    <>
      {leftOutCount > 0 && (
        <Notice title={t("remarks.leftOut", { count: leftOutCount })}>{listOf(leftOut, "reason")}</Notice>
      )}
      {doubts.length > 0 && (
        <Notice tone="warning" title={t("remarks.doubts")}>
          {listOf(doubts, "doubt")}
        </Notice>
      )}
    </>
  );
}

export function ColumnRemarks({ column: { stray, emptied } }: { column: FileColumn }): ReactNode {
  const t = useText(fileMessages);
  if (stray) return <p className="wrap-anywhere text-warning text-xs">{t("remarks.stray", stray)}</p>;
  return emptied && <p className="text-muted text-xs">{t("remarks.emptied", { count: emptied })}</p>;
}
