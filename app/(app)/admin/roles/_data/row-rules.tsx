"use client";

import type { ReactNode } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Card } from "@/app/_ui/card";
import { Field } from "@/app/_ui/field";
import { Select, Textarea } from "@/app/_ui/input";
import { Notice } from "@/app/_ui/notice";
import { Switch } from "@/app/_ui/switch";
import type { OutlineTable } from "@/lib/access/outline";
import type { TableRules } from "@/lib/access/role";
import { followAgain, following, setTable, unfilteredChildren } from "./edit-rules";
import { dataMessages } from "./messages";
import { isFiltered, rulesFor } from "./rules";
import { type SourceDraft, someOf } from "./source-draft";

type RowRulesProps = { draft: SourceDraft; table: OutlineTable; held: TableRules };

/** Which of a granted table's rows the role sees. */
export function RowRules({ draft: { tables, rules, apply }, table, held }: RowRulesProps): ReactNode {
  const t = useText(dataMessages);
  const change = (changes: TableRules): void => apply(setTable(rules, tables, table, { ...held, ...changes }));
  const granted = new Set(tables.filter((other) => rulesFor(rules, other)).map((other) => other.key));
  const parents = table.parents.filter((parent) => granted.has(parent.table) || parent.table === held.follows);
  // A key that has been dropped is still listed, so that it can be unchosen.
  const isFollowed = ({ table, via }: (typeof parents)[number]): boolean =>
    table === held.follows && (held.via ?? via).join() === via.join();
  if (held.follows && !parents.some(isFollowed)) parents.push({ table: held.follows, via: held.via ?? ["?"] });
  const children = isFiltered(held) ? unfilteredChildren(rules, tables, table) : [];

  return (
    <Card title={<span className="wrap-anywhere">{t("rowsOf", { table: table.key })}</span>}>
      <div className="flex flex-col gap-3">
        <Switch
          label={t("useFilter")}
          checked={held.rowFilter !== undefined}
          onCheckedChange={(on) => change({ rowFilter: on ? "" : undefined })}
        />
        {held.rowFilter !== undefined && (
          <Field label={t("filter")} hint={t("filterHint")} error={!held.rowFilter.trim() && t("filterEmpty")}>
            <Textarea
              rows={2}
              spellCheck={false}
              maxLength={4000}
              className="font-mono"
              value={held.rowFilter}
              onChange={(event) => change({ rowFilter: event.target.value })}
            />
          </Field>
        )}
        {parents.length > 0 && (
          <Field label={t("follows")}>
            <Select
              value={parents.findIndex(isFollowed)}
              onChange={(event) => change(following(table, parents[Number(event.target.value)]))}
            >
              <option value={-1}>{t("followsNone")}</option>
              {parents.map(({ table, via }, index) => (
                <option key={`${table} ${via}`} value={index}>
                  {t("followsVia", { table, via: via.join(", ") })}
                </option>
              ))}
            </Select>
          </Field>
        )}
        {children.length > 0 && (
          <Notice tone="warning">
            <p>{t("unfilteredChildren", { names: someOf(children.map((child) => child.key)) })}</p>
            <Button size="sm" className="mt-2 mb-1" onClick={() => apply(followAgain(rules, tables, table))}>
              {t("makeFollow")}
            </Button>
          </Notice>
        )}
      </div>
    </Card>
  );
}
