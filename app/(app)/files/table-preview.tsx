"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Checkbox } from "@/app/_ui/checkbox";
import { Field } from "@/app/_ui/field";
import { Select } from "@/app/_ui/input";
import { Table, TableHead } from "@/app/_ui/table";
import {
  type ColumnChoice,
  type ColumnType,
  entryOf,
  type FileColumn,
  type PreviewedTable,
  type TableChoice,
} from "@/lib/files/data-file";
import { ColumnRow, Question } from "./column-preview";
import { fileMessages } from "./messages";
import { RowRemarks } from "./remarks";

type PreviewProps = {
  table: PreviewedTable;
  choice: TableChoice;
  onChange: (choice: TableChoice) => void;
  /** More options, beside the table's own. */
  children: ReactNode;
};

export function TablePreview({ table, choice, onChange, children }: PreviewProps): ReactNode {
  const t = useText(fileMessages);
  const { sheet, columns, rows, rowCount, headerRow, leftOut, primaryKey } = table;
  const keepTotals = choice.keepTotals ?? table.keepTotals ?? false;
  const changer = (key: string) => (change: ColumnChoice) =>
    onChange({ ...choice, columns: { ...choice.columns, [key]: { ...entryOf(choice.columns, key), ...change } } });
  return (
    <section className="flex flex-col gap-2">
      <div className="flex flex-wrap items-end gap-3">
        <h3 className="wrap-anywhere mr-auto pb-1.5 font-medium">
          {[sheet, t("rows", { count: rowCount })].filter(Boolean).join(" · ")}
        </h3>
        {children}
        {!primaryKey && (
          <Field label={t("preview.headerRow")}>
            <Select
              value={choice.headerRow ?? headerRow}
              onChange={({ target }) => onChange({ ...choice, headerRow: Number(target.value) })}
            >
              {[...Array(Math.max(headerRow, 20) + 1).keys()].map((row) => (
                <option key={row} value={row}>
                  {row || t("preview.noHeader")}
                </option>
              ))}
            </Select>
          </Field>
        )}
      </div>
      {columns.map((column) => (
        <Question key={column.key} column={column} onChange={changer(column.key)} />
      ))}
      <Table label={sheet || t("list.tables")}>
        <TableHead className="max-sm:sr-only" columns={[t("column"), t("type"), t("preview.values")]} />
        <tbody>
          {columns.map((column, place) => (
            <ColumnRow
              key={column.key}
              column={{ ...column, type: chosenType(choice, column) }}
              values={column.question ? [column.question.text] : rows.flatMap((row) => row[place] ?? [])}
              onChange={changer(column.key)}
            />
          ))}
        </tbody>
      </Table>
      <RowRemarks table={table} />
      {(keepTotals || leftOut.some(({ reason }) => reason === "total")) && (
        <Checkbox
          label={t("preview.keepTotals")}
          checked={keepTotals}
          onCheckedChange={(checked) => onChange({ ...choice, keepTotals: checked })}
        />
      )}
    </section>
  );
}

function chosenType({ columns }: TableChoice, { key, type }: FileColumn): ColumnType {
  const chosen = entryOf(columns, key)?.type;
  return chosen && chosen !== "auto" ? chosen : type;
}
