"use client";

import { memo, type ReactNode, useMemo, useState } from "react";
import { useText } from "@/app/_i18n/use-text";
import { Button } from "@/app/_ui/button";
import { commonMessages } from "@/app/_ui/messages";
import { Notice } from "@/app/_ui/notice";
import { ResultTable } from "@/app/_ui/result-table";
import { Tab, TabList, TabPanel, Tabs } from "@/app/_ui/tabs";
import type { Answer } from "@/lib/conversations/run";
import type { Result } from "@/lib/sandbox/result";
import { Chart, ChartKindMenu } from "./chart/chart";
import { type ChartKind, planChart } from "./chart/plan-chart";
import { ExportMenu, type ExportTarget } from "./export-menu";
import { chatMessages } from "./messages";
import { SqlPanel } from "./sql-panel";

/** `answer` is given once the run has ended, and the result is stored. */
type ResultCardProps = { result: Result; answer?: Answer; index: number };

/** One result as a chart, a table or its SQL. */
export const ResultCard = memo(function ResultCard({ result, answer, index }: ResultCardProps): ReactNode {
  const t = useText(chatMessages);
  const [edited, setEdited] = useState<Result>();
  const shown = edited ?? result;
  const stored = answer && { runId: answer.runId, result: index };
  // The answer's text states some findings itself, with Markdown's escapes.
  const said = edited ? "" : (answer?.text.replaceAll("\\", "") ?? "");
  const caveats = shown.findings.filter(({ message }) => !said.includes(message.replaceAll("\\", "")));
  const restore = (
    <Button size="sm" className="-my-1" onClick={() => setEdited(undefined)}>
      {t("result.restore")}
    </Button>
  );
  return (
    <div data-edited={edited && ""} className="flex flex-col gap-2">
      {edited && (
        <Notice tone="accent" action={restore}>
          {t("result.editedBody")}
        </Notice>
      )}
      <Views
        key={shown.auditId}
        result={shown}
        exported={edited ? { source: edited.source, sql: edited.sql } : stored}
        onRerun={setEdited}
      />
      {caveats.map(({ rule, severity, message }) => (
        <Notice
          key={`${rule} ${message}`}
          tone={severity === "error" ? "danger" : "warning"}
          title={t(`result.${severity}`)}
        >
          {message}
        </Notice>
      ))}
    </div>
  );
});

type ViewsProps = {
  result: Result;
  exported?: ExportTarget;
  onRerun: (result: Result) => void;
};

function Views({ result, exported, onRerun }: ViewsProps): ReactNode {
  const t = useText(chatMessages);
  const common = useText(commonMessages);
  const plan = useMemo(() => planChart(result), [result]);
  const [view, setView] = useState(plan?.leads ? "chart" : "table");
  const [pickedKind, setKind] = useState<ChartKind>();
  const kind = pickedKind ?? plan?.kinds[0];

  return (
    <Tabs value={view} onValueChange={setView} className="overflow-hidden rounded-lg border bg-surface shadow-card">
      <div className="flex items-center gap-0.5 border-b pr-1.5 pl-3">
        <TabList aria-label={t("result.views")} className="-mb-px mr-auto border-0">
          {plan && <Tab value="chart">{t(kind === "figure" ? "chart.figure" : "result.chart")}</Tab>}
          <Tab value="table">{t("result.table")}</Tab>
          <Tab value="sql">{t("result.sql")}</Tab>
        </TabList>
        {view === "chart" && plan && kind && <ChartKindMenu kinds={plan.kinds} value={kind} onChange={setKind} />}
        <ExportMenu target={exported} />
      </div>
      {plan && kind && (
        <TabPanel value="chart" className="pt-0">
          <Chart plan={plan} kind={kind} />
          {result.truncated && (
            <p className="border-t px-3 py-1.5 text-warning text-xs">
              {common("table.cut", { count: result.rows.length })}
            </p>
          )}
        </TabPanel>
      )}
      <TabPanel value="table" tabIndex={-1} className="pt-0">
        <ResultTable result={result} className="rounded-none border-0" />
      </TabPanel>
      <TabPanel value="sql" className="pt-0">
        <SqlPanel result={result} onRerun={onRerun} />
      </TabPanel>
    </Tabs>
  );
}
