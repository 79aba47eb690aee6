"use client";

import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { Card } from "@/app/_ui/card";
import { Form } from "@/app/_ui/form";
import { ErrorNotice } from "@/app/_ui/notice";
import { ResultTable } from "@/app/_ui/result-table";
import { useAction } from "@/app/_ui/use-action";
import { type AttributeRow, attributesFrom, attributesNamedBy, withRowsFor } from "@/app/(app)/_access/attribute-rows";
import { AttributesEditor } from "@/app/(app)/_access/attributes-editor";
import type { Policy } from "@/lib/access/role";
import type { Result } from "@/lib/sandbox/result";
import { dataMessages } from "./messages";

type PreviewProps = {
  role: string;
  policy: Policy;
  source: string;
  table: string;
  /** The attributes to preview with, which outlast the choice of table. */
  rows: AttributeRow[];
  onRows: (rows: AttributeRow[]) => void;
};

export function Preview({ role, policy, source, table, rows: typed, onRows }: PreviewProps): ReactNode {
  const t = useText(dataMessages);
  const needed = attributesNamedBy({ sources: { [source]: policy.sources[source] ?? { tables: {} } } });
  const rows = withRowsFor(needed, typed).filter((row) => needed.includes(row.name));
  const request = { policy, source, table, attributes: attributesFrom(rows) };
  const wanted = JSON.stringify(request);
  const [last, setLast] = useState<{ asked: string; result?: Result }>();
  const preview = useAction(async () => {
    setLast({ asked: wanted });
    const result = await api<Result>("POST", `/roles/${encodeURIComponent(role)}/preview`, request);
    setLast({ asked: wanted, result });
  });
  // Rows from before an edit would misstate the policy on the screen.
  const isCurrent = last?.asked === wanted;

  const run = (
    <Button type="submit" icon={<Play className="size-3.5" />} busy={preview.busy}>
      {t("preview")}
    </Button>
  );
  return (
    <Form onSubmit={() => preview.run()}>
      <Card title={t("previewTitle")} description={t("previewLead")}>
        <div className="flex flex-col gap-3">
          <div className="flex flex-wrap items-end gap-2">
            {rows.length > 0 && (
              <fieldset className="min-w-64 flex-1">
                <legend className="mb-1.5 font-medium">{t("previewAs")}</legend>
                <AttributesEditor fixed rows={rows} onChange={onRows} />
              </fieldset>
            )}
            {run}
          </div>
          {isCurrent && <ErrorNotice error={preview.error} />}
          {isCurrent && last.result && (
            <ResultTable label={t("preview")} result={{ ...last.result, truncated: false }} />
          )}
        </div>
      </Card>
    </Form>
  );
}
