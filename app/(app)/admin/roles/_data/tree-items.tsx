"use client";

import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Badge } from "@/app/_ui/badge";
import { Checkbox } from "@/app/_ui/checkbox";
import { cn } from "@/app/_ui/cn";
import { Input } from "@/app/_ui/input";
import { grantSchema, revoke, setTable } from "./edit-rules";
import { dataMessages } from "./messages";
import { exposedColumns } from "./review-rules";
import { rulesFor, type Visibility, visibilityOf, wildcardOf, withheldBy, withVisibility } from "./rules";
import type { SourceDraft } from "./source-draft";
import type { TreeRow } from "./tree-rows";
import { VisibilityPicker } from "./visibility-picker";

type ItemProps<Kind> = { draft: SourceDraft; row: Extract<TreeRow, { kind: Kind }> };
type Toggle = { onToggle: () => void };

export function SchemaItem({
  draft: { tables, rules, apply },
  row,
  onToggle,
}: ItemProps<"schema"> & Toggle): ReactNode {
  const t = useText(dataMessages);
  const isWhole = wildcardOf(row.schema) in rules;
  const granted = row.tables.filter((table) => rulesFor(rules, table)).length;
  return (
    <>
      <Checkbox
        aria-label={t("grantSchema", { name: row.schema })}
        checked={isWhole || (granted > 0 && "indeterminate")}
        onCheckedChange={(on) => apply(on ? grantSchema(rules, tables, row.schema) : revoke(rules, tables, row.tables))}
      />
      <FoldButton name={row.schema} open={row.open} onToggle={onToggle} className="font-semibold" />
      <Badge tone={isWhole ? "accent" : "neutral"}>
        {isWhole ? t("wholeSchema") : t("someTables", { granted, total: row.tables.length })}
      </Badge>
    </>
  );
}

export function TableItem({ draft: { tables, rules, apply }, row, onToggle }: ItemProps<"table"> & Toggle): ReactNode {
  const t = useText(dataMessages);
  const { table } = row;
  const held = rulesFor(rules, table);
  const count = held ? withheldBy(held).length : 0;
  return (
    <>
      <Checkbox
        aria-label={t("grant", { name: table.key })}
        checked={held !== undefined}
        onCheckedChange={(on) => apply(on ? setTable(rules, tables, table, {}) : revoke(rules, tables, [table]))}
      />
      <FoldButton
        name={table.name}
        open={row.open}
        onToggle={onToggle}
        className={held ? "font-medium" : "text-muted"}
      />
      {exposedColumns(table, held).length > 0 && (
        <Badge tone="warning" className="max-sm:hidden">
          {t("personal")}
        </Badge>
      )}
      {count > 0 && <Badge>{t("guarded", { count })}</Badge>}
      {held?.rowFilter !== undefined && <Badge tone="accent">{t("filtered")}</Badge>}
      {held?.follows && <Badge tone="accent">{t("following")}</Badge>}
    </>
  );
}

export function ColumnItem({
  draft: { tables, rules, apply },
  row: { table, column },
}: ItemProps<"column">): ReactNode {
  const t = useText(dataMessages);
  const held = rulesFor(rules, table);
  const visibility = held && visibilityOf(held, column.name);
  const name = `${table.name}.${column.name}`;

  function set(wanted: Visibility, mask?: string): void {
    if (held) apply(setTable(rules, tables, table, withVisibility(held, column.name, wanted, mask)));
  }

  return (
    <>
      <span
        title={column.name}
        className={cn("truncate", !held && "text-muted", visibility === "hide" && "text-muted line-through")}
      >
        {column.name}
      </span>
      <span className="min-w-0 flex-1 truncate text-muted text-xs max-sm:invisible">{column.type}</span>
      {visibility === "visible" && column.suggestion && <Badge tone="warning">{t("personal")}</Badge>}
      {visibility === "mask" && (
        <Input
          aria-label={t("maskOf", { name })}
          maxLength={200}
          className="h-7 w-20 font-mono"
          value={held?.maskedColumns?.[column.name]}
          onChange={(event) => set("mask", event.target.value)}
        />
      )}
      {visibility && <VisibilityPicker name={name} value={visibility} onChange={set} />}
    </>
  );
}

type FoldButtonProps = Toggle & { name: string; open: boolean; className: string };

function FoldButton({ name, open, onToggle, className }: FoldButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={onToggle}
      className={cn("flex h-full min-w-0 flex-1 items-center gap-1 text-left -outline-offset-2", className)}
    >
      <ChevronRight className={cn("size-3.5 text-muted", open && "rotate-90")} />
      <span className="truncate">{name}</span>
    </button>
  );
}
