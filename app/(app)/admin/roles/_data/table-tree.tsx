"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useDeferredValue, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Checkbox } from "@/app/_ui/checkbox";
import { cn } from "@/app/_ui/cn";
import { SearchInput } from "@/app/_ui/search-input";
import { dataMessages } from "./messages";
import type { SourceDraft } from "./source-draft";
import { ColumnItem, SchemaItem, TableItem } from "./tree-items";
import { type TreeRow, treeRows } from "./tree-rows";

type TableTreeProps = { draft: SourceDraft; openTable?: string; onOpen: (table: string | undefined) => void };

const rowHeight = 36;
const indents = { schema: "pl-3", table: "pl-5 sm:pl-7", column: "pl-8 sm:pl-19" };

export function TableTree({ draft, openTable, onOpen }: TableTreeProps): ReactNode {
  const t = useText(dataMessages);
  const scroller = useRef<HTMLDivElement>(null);
  const [typed, setTyped] = useState("");
  const [grantedOnly, setGrantedOnly] = useState(false);
  const [folded, setFolded] = useState<string[]>([]);
  const search = useDeferredValue(typed);
  const rows = useMemo(
    () => treeRows(draft.tables, draft.rules, { search, grantedOnly, folded, openTable }),
    [draft.tables, draft.rules, search, grantedOnly, folded, openTable],
  );
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 12,
  });
  const reveal = useEffectEvent((key: string) => {
    const index = rows.findIndex((row) => row.kind === "table" && row.table.key === key);
    if (index >= 0) virtualizer.scrollToIndex(index);
  });
  useEffect(() => {
    if (openTable) reveal(openTable);
  }, [openTable]);

  function item(row: TreeRow): ReactNode {
    if (row.kind === "column") return <ColumnItem draft={draft} row={row} />;
    if (row.kind === "table") {
      return <TableItem draft={draft} row={row} onToggle={() => onOpen(row.open ? undefined : row.table.key)} />;
    }
    const toggled = row.open ? [...folded, row.schema] : folded.filter((schema) => schema !== row.schema);
    return <SchemaItem draft={draft} row={row} onToggle={() => setFolded(toggled)} />;
  }

  return (
    <div className="min-w-0 overflow-hidden rounded-lg border bg-surface shadow-card">
      <div className="flex items-center gap-3 border-b p-2 pr-3">
        <SearchInput label={t("search")} value={typed} onChange={setTyped} />
        <Checkbox
          label={t("grantedOnly")}
          className="shrink-0"
          checked={grantedOnly}
          onCheckedChange={setGrantedOnly}
        />
      </div>
      {rows.length === 0 && <p className="p-6 text-center text-muted">{t("noMatch")}</p>}
      <div ref={scroller} className="max-h-[max(20rem,100dvh-19rem)] overflow-y-auto">
        <ul aria-label={t("tree")} className="relative" style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start }) => {
            const row = rows[index];
            if (!row) return null;
            const isOpenTable = row.kind === "table" && row.open;
            return (
              <li
                key={row.id}
                style={{ top: start, height: rowHeight }}
                className={cn(
                  "absolute inset-x-0 flex items-center gap-2 pr-3",
                  indents[row.kind],
                  isOpenTable ? "bg-accent-soft" : "hover:bg-panel",
                )}
              >
                {item(row)}
              </li>
            );
          })}
        </ul>
      </div>
    </div>
  );
}
