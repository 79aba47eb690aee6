"use client";

import { memo, type ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import type { Cell } from "./cell-order";
import { cn } from "./cn";
import { CopyButton } from "./copy-button";
import { Dialog } from "./dialog";
import { commonMessages } from "./messages";

type ShownColumn = { name: string; index: number; numeric: boolean };
type ResultRowProps = { index: number; cells?: Cell[]; columns: ShownColumn[] };

export const rowHeight = 30;

/** Text wider than this many characters is cut, and opens in a dialog. A number is never cut. */
const widestText = 48;

export const ResultRow = memo(function ResultRow({ index, cells = [], columns }: ResultRowProps): ReactNode {
  return (
    <tr aria-rowindex={index + 2} style={{ height: rowHeight }} className="hover:bg-panel">
      {columns.map((column) => (
        <td
          key={column.index}
          className={cn(
            "overflow-hidden text-ellipsis whitespace-pre border-b px-3 tabular-nums",
            column.numeric && "text-right",
          )}
        >
          <CellText text={cells[column.index] ?? null} column={column} />
        </td>
      ))}
    </tr>
  );
});

/** Rows come and go while scrolling, so a column's width is fixed from all of its values beforehand. */
export function columnWidth(name: string, rows: Cell[][], index: number, numeric: boolean): string {
  const widest = rows.reduce((most, row) => Math.max(most, textWidth(row[index] ?? "NULL")), textWidth(name) + 2);
  return `calc(${numeric ? widest : Math.min(widest * 1.1, widestText)}ch + 1.75rem)`;
}

function CellText({ text, column }: { text: Cell; column: ShownColumn }): ReactNode {
  if (text === null) return <span className="font-mono text-muted text-xs italic">NULL</span>;
  const fits = column.numeric || (textWidth(text) <= widestText && !/[\r\n]/.test(text));
  return fits ? text : <LongText text={text} name={column.name} />;
}

function LongText({ text, name }: { text: string; name: string }): ReactNode {
  const t = useText(commonMessages);
  const trigger = (
    <button type="button" title={t("table.fullValue")} className="block w-full truncate text-left hover:underline">
      {text.slice(0, 200)}
    </button>
  );
  return (
    <Dialog title={name} trigger={trigger} className="max-w-2xl">
      <div className="flex items-start gap-2">
        <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap font-mono text-xs leading-5">{text}</pre>
        <CopyButton text={text} />
      </div>
    </Dialog>
  );
}

/** In widths of a digit: Chinese, Japanese and Korean characters take two. */
function textWidth(text: string): number {
  const start = text.slice(0, 200);
  return start.length + (start.match(/[\u2e80-\ud7ff\uff00-\uff60]/g)?.length ?? 0);
}
