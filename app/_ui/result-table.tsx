"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useLocale } from "next-intl";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { columnKind } from "@/lib/conversations/column-kind";
import type { Result } from "@/lib/sandbox/result";
import { type Sort, sortRows } from "./cell-order";
import { cn } from "./cn";
import { commonMessages } from "./messages";
import { columnWidth, ResultRow, rowHeight } from "./result-row";

type ResultTableProps = { result: Pick<Result, "columns" | "rows" | "truncated">; label?: string; className?: string };

const maxHeight = 11.5 * rowHeight;

/** A query's rows as the database wrote them. Only the rows in view are drawn, so any number scrolls alike. */
export function ResultTable({ result, label, className }: ResultTableProps): ReactNode {
  const t = useText(commonMessages);
  const locale = useLocale();
  const scroller = useRef<HTMLElement>(null);
  const [sort, setSort] = useState<Sort>();

  const columns = useMemo(
    () =>
      result.columns.map((column, index) => {
        const numeric = columnKind(column.type) === "number";
        return { ...column, index, numeric, width: columnWidth(column.name, result.rows, index, numeric) };
      }),
    [result],
  );
  const rows = useMemo(
    () => (sort ? sortRows(result.rows, sort, result.columns[sort.column]?.type ?? "", locale) : result.rows),
    [result, sort, locale],
  );
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    initialRect: { width: 0, height: maxHeight },
    overscan: 8,
  });
  const inView = virtualizer.getVirtualItems();

  return (
    <div className={cn("min-w-0 overflow-hidden rounded-lg border bg-surface", className)}>
      <section
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable from the keyboard
        tabIndex={0}
        aria-label={label ?? t("table.label")}
        style={{ maxHeight }}
        className="overflow-auto -outline-offset-2 [overflow-anchor:none]"
      >
        <table aria-rowcount={rows.length + 1} className="w-full table-fixed border-separate border-spacing-0">
          <thead className="sticky top-0 z-10 bg-panel">
            <tr aria-rowindex={1}>
              {columns.map(({ name, type, index, numeric, width }) => (
                <th
                  key={index}
                  scope="col"
                  aria-sort={sort?.column === index ? sort.direction : undefined}
                  style={{ width, height: rowHeight }}
                  className="border-b p-0"
                >
                  <button
                    type="button"
                    title={`${name} · ${type}`}
                    onClick={() => setSort(nextSort(sort, index))}
                    className={cn(
                      "flex h-7 w-full items-center gap-1 px-3 font-medium text-muted text-xs -outline-offset-2 hover:text-ink [&_svg]:size-3",
                      numeric && "flex-row-reverse",
                    )}
                  >
                    <span className="truncate">{name}</span>
                    {sort?.column === index && (sort.direction === "ascending" ? <ArrowUp /> : <ArrowDown />)}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <Gap height={inView[0]?.start ?? 0} />
            {inView.map(({ index }) => (
              <ResultRow key={index} index={index} cells={rows[index]} columns={columns} />
            ))}
            <Gap height={virtualizer.getTotalSize() - (inView.at(-1)?.end ?? 0)} />
          </tbody>
        </table>
      </section>
      <p
        className={cn(
          "relative -mt-px border-t bg-surface px-3 py-1.5 text-xs",
          result.truncated ? "text-warning" : "text-muted",
        )}
      >
        {t(result.truncated ? "table.cut" : "table.rows", { count: rows.length })}
        {result.truncated && sort && ` · ${t("table.sortedCut")}`}
      </p>
    </div>
  );
}

function Gap({ height }: { height: number }): ReactNode {
  // biome-ignore lint/a11y/noAriaHiddenOnFocusable: a spacer row takes no focus
  return height > 0 && <tr aria-hidden="true" style={{ height }} />;
}

/** Ascending, descending, then the query's own order again. */
function nextSort(sort: Sort | undefined, column: number): Sort | undefined {
  if (sort?.column !== column) return { column, direction: "ascending" };
  return sort.direction === "ascending" ? { column, direction: "descending" } : undefined;
}
