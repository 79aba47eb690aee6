"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Checkbox } from "@/app/_ui/checkbox";
import { Field } from "@/app/_ui/field";
import { Input, Select } from "@/app/_ui/input";
import { Notice } from "@/app/_ui/notice";
import { Table, Td, Th } from "@/app/_ui/table";
import {
  type ColumnChoice,
  type ColumnType,
  columnTypes,
  entryOf,
  type FileColumn,
  type PreviewedTable,
  type TableChoice,
} from "@/lib/files/data-file";
import { fileMessages } from "./messages";
import { ColumnRemarks, RowRemarks } from "./remarks";

type PreviewProps = {
  table: PreviewedTable;
  choice: TableChoice;
  onChange: (choice: TableChoice) => void;
  /** More options, beside the table's own. */
  children: ReactNode;
};
type ColumnProps = { column: FileColumn; onChange: (change: ColumnChoice) => void };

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
        <thead>
          <tr>
            <Th>{t("column")}</Th>
            <Th>{t("type")}</Th>
            <Th>{t("preview.values")}</Th>
          </tr>
        </thead>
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
          onCheckedChange={(checked) => onChange({ ...choice, keepTotals: checked === true })}
        />
      )}
    </section>
  );
}

function ColumnRow({ column, values, onChange }: ColumnProps & { values: string[] }): ReactNode {
  const t = useText(fileMessages);
  const { key, name, type, writtenUnit } = column;
  return (
    <tr>
      <Td className="w-56 min-w-36 py-1.5 pr-0">
        <Input
          key={name}
          aria-label={t("preview.nameOf", { name: key })}
          defaultValue={name}
          maxLength={58}
          onBlur={({ target }) => target.value !== name && onChange({ name: target.value })}
        />
      </Td>
      <Td className="w-44 min-w-40 py-1.5 pr-0">
        <Select
          aria-label={t("preview.typeOf", { name: key })}
          value={type}
          className="w-full"
          onChange={({ target }) => onChange({ type: target.value as ColumnType | "auto" })}
        >
          {column.choice?.type && <option value="auto">{t("preview.automatic")}</option>}
          {columnTypes.map((one) => (
            <option key={one} value={one}>
              {t(`types.${one}`)}
            </option>
          ))}
        </Select>
      </Td>
      <Td className="min-w-56 max-w-0 py-1.5">
        <p className="truncate tabular-nums">
          {writtenUnit && <span className="mr-2 text-muted">{writtenUnit}</span>}
          {values.join("  ·  ")}
        </p>
        <ColumnRemarks column={column} />
      </Td>
    </tr>
  );
}

function Question({ column: { name, question }, onChange }: ColumnProps): ReactNode {
  const t = useText(fileMessages);
  if (!question) return null;
  const formats = question.formats.filter((format) => format !== "boolean" && format !== "time");
  return (
    <Notice tone="warning" title={t("preview.question", { name, text: question.text })}>
      <div className="mt-1.5 flex flex-wrap gap-2">
        {formats.map((format) => (
          <Button key={format} size="sm" onClick={() => onChange({ format })}>
            {t(`formats.${format}`)}
          </Button>
        ))}
        <Button size="sm" onClick={() => onChange({ type: "text" })}>
          {t("types.text")}
        </Button>
      </div>
    </Notice>
  );
}

function chosenType({ columns }: TableChoice, { key, type }: FileColumn): ColumnType {
  const chosen = entryOf(columns, key)?.type;
  return chosen && chosen !== "auto" ? chosen : type;
}
