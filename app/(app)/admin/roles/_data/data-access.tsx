"use client";

import { Database, Table2 } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { Select } from "@/app/_ui/input";
import { Notice } from "@/app/_ui/notice";
import { Options } from "@/app/_ui/options";
import { EmptyState, PendingState } from "@/app/_ui/states";
import { toast } from "@/app/_ui/toast";
import { useApi } from "@/app/_ui/use-api";
import type { AttributeRow } from "@/app/(app)/_access/attribute-rows";
import type { OutlineTable } from "@/lib/access/outline";
import type { Policy } from "@/lib/access/role";
import { type Edit, setTable } from "./edit-rules";
import { dataMessages } from "./messages";
import { Preview } from "./preview";
import { Remedies } from "./remedies";
import { RowRules } from "./row-rules";
import { rulesFor } from "./rules";
import { someOf } from "./source-draft";
import { TableTree } from "./table-tree";

export type Place = { source?: string; table?: string };

type DataAccessProps = {
  role: string;
  policy: Policy;
  sources: string[];
  place: Place;
  onPlace: (place: Place) => void;
  onChange: (changes: Partial<Policy>) => void;
};

export function DataAccess({ role, policy, sources, place, onPlace, onChange }: DataAccessProps): ReactNode {
  const t = useText(dataMessages);
  const { source = "" } = place;
  const exists = sources.includes(source);
  const outline = useApi<{ tables: OutlineTable[] }>(exists ? `/sources/${source}/outline` : null, {
    revalidateOnFocus: false,
  });
  const [previewedAs, setPreviewedAs] = useState<AttributeRow[]>([]);
  const granted = Object.keys(policy.sources);
  const names = [...new Set([...sources, ...granted])];

  function apply({ rules, followed = [], removed = [] }: Edit): void {
    const all = Object.entries({ ...policy.sources, [source]: { tables: rules } });
    onChange({ sources: Object.fromEntries(all.filter(([, { tables }]) => Object.keys(tables).length > 0)) });
    if (followed.length > 0) toast(t("nowFollow", { names: someOf(followed) }));
    if (removed.length > 0) toast(t("alsoRemoved", { names: someOf(removed) }));
  }

  function dropSource(): void {
    apply({ rules: {} });
    onPlace({ source: sources[0] });
  }

  function body(): ReactNode {
    if (!exists) {
      const action = (
        <Button size="sm" onClick={dropSource}>
          {t("dropStale")}
        </Button>
      );
      return <Notice tone="danger" title={t("sourceGone", { source })} action={action} />;
    }
    if (!outline.data) return <PendingState error={outline.error} onRetry={outline.mutate} />;
    const { tables } = outline.data;
    const draft = { tables, rules: policy.sources[source]?.tables ?? {}, apply };
    const table = tables.find(({ key }) => key === place.table);
    const held = table && rulesFor(draft.rules, table);
    return (
      <div className="grid items-start gap-4 xl:grid-cols-2">
        <TableTree
          key={source}
          draft={draft}
          openTable={table?.key}
          onOpen={(key) => onPlace({ source, table: key })}
        />
        <div className="flex min-w-0 flex-col gap-4">
          <Remedies draft={draft} />
          {!table && <EmptyState icon={<Table2 />} title={t("pickTitle")} description={t("pick")} />}
          {table && !held && (
            <EmptyState
              icon={<Table2 />}
              title={table.key}
              description={t("notGranted")}
              action={<Button onClick={() => apply(setTable(draft.rules, tables, table, {}))}>{t("grantThis")}</Button>}
            />
          )}
          {table && held && (
            <>
              <RowRules draft={draft} table={table} held={held} />
              <Preview
                role={role}
                policy={policy}
                source={source}
                table={table.key}
                rows={previewedAs}
                onRows={setPreviewedAs}
              />
            </>
          )}
        </div>
      </div>
    );
  }

  if (names.length === 0) {
    const action = (
      <Button asChild>
        <Link href="/admin/sources">{t("addSource")}</Link>
      </Button>
    );
    return <EmptyState icon={<Database />} title={t("noSources")} action={action} />;
  }
  return (
    <div className="flex flex-col gap-3">
      <div className="flex items-center gap-2">
        <label htmlFor="source" className="font-medium">
          {t("source")}
        </label>
        <Select id="source" value={source} onChange={(event) => onPlace({ source: event.target.value })}>
          <Options
            names={names}
            labelOf={(name) => (granted.includes(name) ? t("sourceGranted", { source: name }) : name)}
          />
        </Select>
      </div>
      {body()}
    </div>
  );
}
