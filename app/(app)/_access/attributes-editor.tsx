"use client";

import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { IconButton } from "@/app/_ui/icon-button";
import { Input, Select, Textarea } from "@/app/_ui/input";
import { type AttributeRow, withBlankRow } from "./attribute-rows";
import { accessMessages } from "./messages";

type AttributesEditorProps = {
  rows: AttributeRow[];
  onChange: (rows: AttributeRow[]) => void;
  /** Only the values can be changed. */
  fixed?: boolean;
};

export function AttributesEditor({ rows, onChange, fixed }: AttributesEditorProps): ReactNode {
  const t = useText(accessMessages);

  function change(id: number, changes: Partial<AttributeRow>): void {
    onChange(rows.map((row) => (row.id === id ? { ...row, ...changes } : row)));
  }

  function nameProblem({ id, name }: AttributeRow): string {
    if (!/^[A-Za-z_]\w{0,63}$/.test(name)) return t("attributes.badName");
    return rows.some((other) => other.id < id && other.name === name) ? t("attributes.repeated") : "";
  }

  return (
    <div className="flex flex-col items-start gap-2">
      {rows.map((row) => {
        const { id, name, isList, text } = row;
        const Value = isList ? Textarea : Input;
        return (
          <div key={id} className="flex w-full flex-wrap items-start gap-1.5">
            <Input
              aria-label={t("attributes.name")}
              placeholder={t("attributes.name")}
              className="w-28 font-mono"
              readOnly={fixed}
              value={name}
              ref={(input) => input?.setCustomValidity(nameProblem(row))}
              onChange={(event) => change(id, { name: event.target.value })}
            />
            <Select
              aria-label={t("attributes.kind", { name })}
              value={isList ? "list" : "single"}
              onChange={({ target }) =>
                change(id, { isList: target.value === "list", text: text.split("\n")[0], stored: undefined })
              }
            >
              <option value="single">{t("attributes.single")}</option>
              <option value="list">{t("attributes.list")}</option>
            </Select>
            <div className="flex min-w-36 flex-1 items-start gap-1">
              <Value
                aria-label={t("attributes.value", { name })}
                placeholder={isList ? t("attributes.perLine") : undefined}
                value={text}
                onChange={({ target }) => change(id, { text: target.value, stored: undefined })}
              />
              {!fixed && (
                <IconButton
                  label={t("attributes.remove", { name })}
                  className="mt-0.5"
                  onClick={() => onChange(rows.filter((other) => other !== row))}
                >
                  <X />
                </IconButton>
              )}
            </div>
          </div>
        );
      })}
      {!fixed && (
        <Button size="sm" icon={<Plus />} onClick={() => onChange(withBlankRow(rows))}>
          {t("attributes.add")}
        </Button>
      )}
    </div>
  );
}
