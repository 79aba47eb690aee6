"use client";

import { Pencil, Play } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { api } from "@/app/_ui/api";
import { Button } from "@/app/_ui/button";
import { CodeEditor } from "@/app/_ui/code-editor";
import { commonMessages } from "@/app/_ui/messages";
import { ErrorNotice } from "@/app/_ui/notice";
import { SqlView } from "@/app/_ui/sql-view";
import { useAction } from "@/app/_ui/use-action";
import { useViewer } from "@/app/(app)/_shell/viewer";
import type { Result } from "@/lib/sandbox/result";
import { chatMessages } from "./messages";

export function SqlPanel({ result, onRerun }: { result: Result; onRerun: (result: Result) => void }): ReactNode {
  const t = useText(chatMessages);
  const common = useText(commonMessages);
  const { can } = useViewer();
  const { source, sql, dialect, reads } = result;
  const [draft, setDraft] = useState<string>();
  const schema = useMemo(() => Object.fromEntries(reads.map(({ table, columns }) => [table, columns])), [reads]);
  const rerun = useAction(async () => onRerun(await api<Result>("POST", "/sql", { source, sql: draft })));

  async function edit(): Promise<void> {
    const { formatSql } = await import("@/app/_ui/sql-tokens");
    rerun.reset();
    setDraft(formatSql(sql, dialect));
  }

  if (draft === undefined) {
    return (
      <>
        <SqlView sql={sql} dialect={dialect} className="rounded-none border-0" />
        {can("sql") && (
          <div className="border-t p-1.5">
            <Button variant="ghost" size="sm" icon={<Pencil />} onClick={edit}>
              {t("result.edit")}
            </Button>
          </div>
        )}
      </>
    );
  }
  return (
    <div className="flex flex-col gap-2 p-3">
      <CodeEditor
        label={t("result.sql")}
        language="sql"
        dialect={dialect}
        schema={schema}
        value={draft}
        onChange={setDraft}
        onSubmit={rerun.run}
        autoFocus
        className="max-h-96 min-h-32"
      />
      <ErrorNotice error={rerun.error} />
      <div className="flex gap-2">
        <Button variant="primary" size="sm" icon={<Play />} busy={rerun.busy} onClick={() => rerun.run()}>
          {t("result.run")}
        </Button>
        <Button size="sm" onClick={() => setDraft(undefined)}>
          {common("cancel")}
        </Button>
      </div>
    </div>
  );
}
