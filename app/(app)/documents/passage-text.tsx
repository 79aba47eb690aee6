"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Table, Td, Th } from "@/app/_ui/table";
import { documentMessages } from "./messages";
import { partsOf, type Row } from "./passage-parts";

type PassageTextProps = { passage: { text: string; heading?: string; page?: number }; quote?: string };

/** A passage as its document has it. Only its tables are laid out: nothing in it is a link or markup. */
export function PassageText({ passage: { text, heading, page }, quote }: PassageTextProps): ReactNode {
  const t = useText(documentMessages);
  const place = [heading, page && t("passage.page", { page: String(page) })].filter(Boolean).join(" · ");
  return (
    <div className="flex min-w-0 flex-col gap-2">
      {place && <p className="wrap-anywhere font-medium text-muted text-xs">{place}</p>}
      {partsOf(text, quote).map((part) =>
        "rows" in part ? (
          <PassageTable key={part.start} rows={part.rows} />
        ) : (
          <p key={part.start} className="wrap-anywhere whitespace-pre-line">
            {part.before}
            {part.quoted && <Quoted>{part.quoted}</Quoted>}
            {part.after}
          </p>
        ),
      )}
    </div>
  );
}

function PassageTable({ rows: [header, ...body] }: { rows: Row[] }): ReactNode {
  const t = useText(documentMessages);
  const rowOf = ({ start, cells, isQuoted }: Row, Cell: typeof Td): ReactNode => (
    <tr key={start}>
      {[...cells.entries()].map(([column, cell]) => (
        <Cell key={column}>{isQuoted && cell ? <Quoted>{cell}</Quoted> : cell}</Cell>
      ))}
    </tr>
  );
  return (
    <Table label={t("passage.table")} className="tabular-nums">
      <thead>{header && rowOf(header, Th)}</thead>
      <tbody>{body.map((row) => rowOf(row, Td))}</tbody>
    </Table>
  );
}

function Quoted({ children }: { children: string }): ReactNode {
  return <mark className="rounded-sm bg-warning-soft text-ink ring-1 ring-warning/30">{children}</mark>;
}
