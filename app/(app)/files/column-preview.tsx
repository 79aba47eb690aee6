"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Input, Select } from "@/app/_ui/input";
import { Notice } from "@/app/_ui/notice";
import { Options } from "@/app/_ui/options";
import { Td } from "@/app/_ui/table";
import { type ColumnChoice, type ColumnType, columnTypes, type FileColumn } from "@/lib/files/data-file";
import { fileMessages } from "./messages";
import { ColumnRemarks } from "./remarks";

type ColumnProps = { column: FileColumn; onChange: (change: ColumnChoice) => void };

export function ColumnRow({ column, values, onChange }: ColumnProps & { values: string[] }): ReactNode {
  const t = useText(fileMessages);
  const { key, name, type, writtenUnit } = column;
  return (
    <tr className="grid-cols-2 max-sm:grid max-sm:first:*:border-t-0">
      <Td className="py-1.5 pr-0 sm:w-56">
        <Input
          key={name}
          aria-label={t("preview.nameOf", { name: key })}
          defaultValue={name}
          maxLength={58}
          onBlur={({ target }) => target.value !== name && onChange({ name: target.value })}
        />
      </Td>
      <Td className="py-1.5 sm:w-44 sm:pr-0">
        <Select
          aria-label={t("preview.typeOf", { name: key })}
          value={type}
          className="w-full"
          onChange={({ target }) => onChange({ type: target.value as ColumnType | "auto" })}
        >
          {column.choice?.type && <option value="auto">{t("preview.automatic")}</option>}
          <Options names={columnTypes} labelOf={(one) => t(`types.${one}`)} />
        </Select>
      </Td>
      <Td className="col-span-2 py-1.5 max-sm:border-t-0 max-sm:pt-0 sm:max-w-0">
        <p className="truncate tabular-nums">
          {writtenUnit && <span className="mr-2 text-muted">{writtenUnit}</span>}
          {values.join("  ·  ")}
        </p>
        <ColumnRemarks column={column} />
        {column.format && column.choice?.format === column.format && (
          <button type="button" className="link text-xs" onClick={() => onChange({ format: "auto" })}>
            {t("preview.chooseAgain")}
          </button>
        )}
      </Td>
    </tr>
  );
}

export function Question({ column: { name, question }, onChange }: ColumnProps): ReactNode {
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
